import type { ReactNode } from 'react';
import { formatCount, formatCpuAndMemory } from '../../core/messages/format.ts';
import type { Terminology } from '../../core/messages/terminology.ts';
import { joinFilters } from '../../core/model/filter-term.ts';
import type { NodeStateGroup } from '../../core/queries/partitions/node-states.ts';
import { useCluster } from '../../data/views.ts';
import { NodeLink, ViewLink } from '../../features/navigation.tsx';
import { ToneBadge } from '../../features/query-table/cell.tsx';

const CAPACITY_SUFFIXES: Record<NodeStateGroup['availability'], string> = {
  schedulable: '',
  unschedulable: ' unschedulable',
  excluded: ' lost',
  retired: ' retired',
};

function formatCapacity(
  { availability, listing }: Pick<NodeStateGroup, 'availability' | 'listing'>,
  terminology: Terminology,
): string {
  if (!listing) return 'no longer listed';
  if (availability !== 'schedulable' && !listing.capacity.mem) return 'capacity not reported';
  return formatCpuAndMemory(listing.capacity, terminology) + CAPACITY_SUFFIXES[availability];
}

interface NodeStateListProps {
  groups: readonly NodeStateGroup[];
  where: string | undefined;
}

/** Node count and capacity for each state, with the nodes' health reports. */
export function NodeStateList({ groups, where }: NodeStateListProps): ReactNode {
  const { terminology, nodeCount: clusterNodeCount } = useCluster().summary;
  const [noun, pluralNoun] = terminology.node;
  if (groups.length === 0) {
    return (
      <p className="text-faint">
        {clusterNodeCount === null ? `The ${pluralNoun} are unknown.` : `No ${noun} is listed.`}
      </p>
    );
  }
  return (
    <ul className="divide-y text-[0.8125rem]">
      {groups.map(({ state, tone, nodeCount, listing, statusMessages, availability }) => (
        <li key={`${state} ${listing === null}`} className="py-1.5 first:pt-0 last:pb-0">
          <div className="flex flex-wrap items-center gap-x-3">
            <ToneBadge tone={tone}>{state}</ToneBadge>
            {listing ? (
              <ViewLink view="nodes" params={{ where: joinFilters(where, listing.filterTerm) }} className="link py-0.5">
                {formatCount(nodeCount, terminology.node)}
              </ViewLink>
            ) : (
              formatCount(nodeCount, terminology.node)
            )}
            <span className="ml-auto text-soft">{formatCapacity({ availability, listing }, terminology)}</span>
          </div>
          {statusMessages.map(({ id, host, message }) => (
            <p key={id} title={message} className="truncate text-xs/6 text-faint">
              <NodeLink id={id} className="text-soft underline decoration-edge underline-offset-2">
                {host}
              </NodeLink>{' '}
              {message}
            </p>
          ))}
        </li>
      ))}
    </ul>
  );
}
