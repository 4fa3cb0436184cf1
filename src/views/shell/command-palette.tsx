import { type ReactNode, useState } from 'react';
import { usePushHistory } from '../../components/anchor.tsx';
import { type SearchItem, SearchList } from '../../components/search-list.tsx';
import { capitalizeText, formatPartitionName } from '../../core/messages/format.ts';
import { searchByLabel } from '../../core/queries/shared/text-search.ts';
import { type Theme, usePreferences } from '../../data/preferences.ts';
import { useStore } from '../../data/store.ts';
import { LoadedClusterContext, useCluster, useView } from '../../data/views.ts';
import { buildNodeHref, buildPageHref, buildViewHref } from '../../features/navigation.tsx';
import { type CurrentRoute, hasCapture } from './use-current-route.ts';
import { listViews } from './view-list.ts';

const MAX_MATCHES_PER_KIND = 8;
const THEMES: Theme[] = ['light', 'dark', 'system'];

interface CommandPaletteProps {
  route: CurrentRoute;
  onOpenFile(): void;
  onClose(): void;
}

interface CommandListProps extends CommandPaletteProps {
  text: string;
  onTextChange(text: string): void;
}

function useCreateLinkItem(): (label: string, hint: string, href: string) => SearchItem {
  const navigate = usePushHistory();
  return (label, hint, href) => ({ key: `${hint} ${href}`, label, hint, onSelect: () => navigate(href) });
}

function CommandList({
  route: { cluster },
  text,
  onTextChange,
  onOpenFile,
  onClose,
  clusterItems = [],
  isPending,
}: CommandListProps & { clusterItems?: SearchItem[]; isPending?: boolean }): ReactNode {
  const clusters = useStore((state) => state.clusters) ?? [];
  const createLinkItem = useCreateLinkItem();
  const commands: SearchItem[] = [
    ...(cluster
      ? listViews(cluster.summary).map(({ view, label, shortcutKey }) =>
          createLinkItem(
            label,
            `G then ${shortcutKey.toUpperCase()}`,
            buildViewHref(cluster.name, { view, params: {} }),
          ),
        )
      : []),
    ...clusters.map(({ name }) =>
      createLinkItem(name, 'Cluster', buildViewHref(name, { view: 'overview', params: {} })),
    ),
    createLinkItem('All clusters', 'View', buildPageHref('')),
    createLinkItem('Wall', 'View', buildPageHref('wall', usePreferences.getState().wall)),
    { key: 'file', label: 'Open a snapshot', hint: 'Action', onSelect: onOpenFile },
    ...THEMES.map((theme) => ({
      key: theme,
      label: `${capitalizeText(theme)} theme`,
      hint: 'Action',
      onSelect: () => usePreferences.setState({ theme }),
    })),
  ];
  const items = searchByLabel([...commands, ...clusterItems], text, ({ label }) => label).map((item) => ({
    ...item,
    onSelect: () => {
      onClose();
      item.onSelect();
    },
  }));
  const { tenant, node } = cluster?.summary?.terminology ?? {};
  const label = tenant && node ? `Go to a view, ${tenant[0]} or ${node[0]}` : 'Go to a cluster';
  return (
    <SearchList
      label={label}
      text={text}
      onTextChange={onTextChange}
      items={items}
      isPending={isPending && items.length === 0}
      footer="Enter opens, Esc closes. On any view, / goes to the filter."
    />
  );
}

/** Adds the current cluster's tenants, partitions and hosts to the commands. */
function ClusterCommandList(props: CommandListProps): ReactNode {
  const { name: clusterName, summary } = useCluster();
  const createLinkItem = useCreateLinkItem();
  const text = props.text.trim();
  const choices = useView('choices', {});
  const hosts = useView('hosts', text ? { text } : null);
  const findMatches = (names: string[] = [], getLabel = (name: string): string => name): string[] =>
    text ? searchByLabel(names, text, getLabel).slice(0, MAX_MATCHES_PER_KIND) : [];
  const clusterItems = [
    ...findMatches(choices.data?.tenants).map((tenant) =>
      createLinkItem(
        tenant,
        capitalizeText(summary.terminology.tenant[0]),
        buildViewHref(clusterName, { view: 'tenants', params: { tenant } }),
      ),
    ),
    ...findMatches(summary.features.hasPartitions ? choices.data?.partitions : [], formatPartitionName).map(
      (partition) =>
        createLinkItem(
          formatPartitionName(partition),
          'Partition',
          buildViewHref(clusterName, { view: 'partitions', params: { partition } }),
        ),
    ),
    ...(hosts.data ?? []).map(({ id, host }) =>
      createLinkItem(host, capitalizeText(summary.terminology.node[0]), buildNodeHref(clusterName, id)),
    ),
  ];
  return <CommandList {...props} clusterItems={clusterItems} isPending={choices.isPending || hosts.isPending} />;
}

const showModal = (dialog: HTMLDialogElement | null): (() => void) => {
  dialog?.showModal();
  // `close()` restores the previous focus; removing the element does not.
  return () => dialog?.close();
};

export function CommandPalette(props: CommandPaletteProps): ReactNode {
  const { cluster } = props.route;
  const [text, setText] = useState('');
  return (
    <dialog
      ref={showModal}
      aria-label="Search"
      closedby="any"
      onClose={(event) => event.currentTarget.open || props.onClose()}
      className="floating mx-auto mt-[14vh] w-xl max-w-[calc(100vw-1rem)] backdrop:bg-[#0c101666]"
    >
      {hasCapture(cluster) ? (
        <LoadedClusterContext value={cluster}>
          <ClusterCommandList {...props} text={text} onTextChange={setText} />
        </LoadedClusterContext>
      ) : (
        <CommandList {...props} text={text} onTextChange={setText} />
      )}
    </dialog>
  );
}
