import { ExternalLink, PowerOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { PageHeading } from '../../components/layout.tsx';
import { formatCount, formatCpuAndMemory } from '../../core/messages/format.ts';
import { formatFilterTerm } from '../../core/model/filter-term.ts';
import { formatList } from '../../core/model/list.ts';
import type { NodeDetail } from '../../core/queries/nodes/detail.ts';
import { omitSelectionParams } from '../../core/queries/nodes/links.ts';
import { useCluster } from '../../data/views.ts';
import { useViewParams, ViewLink } from '../../features/navigation.tsx';

/** `nodeUrl` is untrusted: unless it is HTTP(S), it is treated as a path under `schedulerUrl`. */
function getSchedulerUiHref(nodeUrl: string | null, schedulerUrl: string | null): string | null {
  if (nodeUrl === null || schedulerUrl === null) return null;
  if (/^https?:\/\//i.test(nodeUrl)) return nodeUrl;
  return `${schedulerUrl.replace(/\/$/, '')}/${nodeUrl.replace(/^\//, '')}`;
}

export function NodeHeading({ node }: { node: NodeDetail }): ReactNode {
  const { nativeUiUrl, summary } = useCluster();
  const { terminology } = summary;
  const { params } = useViewParams();
  const schedulerUiHref = getSchedulerUiHref(node.nativeUiUrl, nativeUiUrl);
  const tenant = params.tenant ?? summary.offerableTo;
  return (
    <PageHeading
      title={
        node.availability === 'schedulable'
          ? `${node.host} can offer ${formatCpuAndMemory(node.offerable, terminology, 'down')}`
          : `${node.host} is ${node.state} and unschedulable`
      }
      aside={
        <div className="flex flex-wrap gap-2">
          {node.availability !== 'excluded' && (
            <ViewLink
              view="what-if"
              params={{ ...omitSelectionParams(params), without: formatFilterTerm('id', '=', node.id) }}
              className="button"
            >
              <PowerOff aria-hidden className="size-4 text-faint" />
              What if it goes down?
            </ViewLink>
          )}
          {schedulerUiHref && (
            <a href={schedulerUiHref} target="_blank" rel="noreferrer" className="button">
              <ExternalLink aria-hidden className="size-4 text-faint" />
              Open in {terminology.scheduler}
            </a>
          )}
        </div>
      }
    >
      {node.availability === 'excluded'
        ? 'Its capacity is in no total.'
        : `${formatCpuAndMemory(node.idle, terminology, 'down')} are idle.`}
      {node.availability === 'schedulable' &&
        node.withheldTexts.length > 0 &&
        ` Withheld${tenant ? ` from ${terminology.tenant[0]} ${tenant}` : ''}: ${formatList(node.withheldTexts)}.`}
      {node.taskCount
        ? ` It has room for ${formatCount(node.taskCount, terminology.task)} of the size asked.`
        : node.rejectionText && ` No ${terminology.task[0]} of the size asked fits: ${node.rejectionText}.`}
    </PageHeading>
  );
}
