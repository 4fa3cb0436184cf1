import { PowerOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { PageHeading } from '../../components/layout.tsx';
import { Banner } from '../../components/states.tsx';
import { capitalizeText, formatCount, formatCpuAndMemory, formatNumber } from '../../core/messages/format.ts';
import type { Terminology } from '../../core/messages/terminology.ts';
import type { Params } from '../../core/model/link.ts';
import { formatList } from '../../core/model/list.ts';
import { buildRemovalParams, omitSelectionParams } from '../../core/queries/nodes/links.ts';
import type { NodeOverview } from '../../core/queries/nodes/overview.ts';
import { useCluster } from '../../data/views.ts';
import { useViewParams, ViewLink } from '../../features/navigation.tsx';

function formatTitle(overview: NodeOverview, params: Params, terminology: Terminology): string {
  const { nodeCount, matchCount, schedulableCount, accountReason, rejectionText } = overview;
  if (nodeCount === 0) return `The cluster has no ${terminology.node[1]}`;
  const nodeCountText = formatCount(nodeCount, terminology.node);
  const reasonText = rejectionText ?? (accountReason && terminology.reasons[accountReason]?.label);
  if (reasonText) return `${capitalizeText(reasonText)}: ${formatNumber(matchCount)} of ${nodeCountText}`;
  if ([params.where, params.line, params.stop, params.shade, params.partition].some((value) => value !== undefined)) {
    return `${formatNumber(matchCount)} of ${nodeCountText} ${matchCount === 1 ? 'matches' : 'match'}`;
  }
  if (schedulableCount === nodeCount) return `${nodeCountText}, ${nodeCount === 1 ? '' : 'all '}schedulable`;
  return `${formatNumber(schedulableCount)} of ${nodeCountText} ${schedulableCount === 1 ? 'is' : 'are'} schedulable`;
}

export function NodesHeading({ overview }: { overview: NodeOverview }): ReactNode {
  const { terminology } = useCluster().summary;
  const { params } = useViewParams();
  const { matchCount, total, idle, offerable, isUpperBound, tenant, task, accountReason, hints, unlistedNodes } =
    overview;
  const queryParams = { ...omitSelectionParams(params), where: params.where };
  const whatIfParams = buildRemovalParams(params);
  return (
    <>
      <PageHeading
        title={formatTitle(overview, params, terminology)}
        aside={
          whatIfParams &&
          matchCount > 0 && (
            <ViewLink view="what-if" params={whatIfParams} className="button">
              <PowerOff aria-hidden className="size-4 text-faint" />
              What if these go down?
            </ViewLink>
          )
        }
      >
        {accountReason && <p>{terminology.reasons[accountReason]?.rule}</p>}
        {matchCount > 0 && (
          <p>
            {matchCount === 1 ? 'It holds' : `The ${formatNumber(matchCount)} hold`}{' '}
            {formatCpuAndMemory(total, terminology)}. Of {formatCpuAndMemory(idle, terminology, 'down')} idle,{' '}
            <ViewLink view="capacity" params={queryParams} className="link underline">
              {isUpperBound && 'up to '}
              {formatCpuAndMemory(offerable, terminology, 'down')}
            </ViewLink>{' '}
            can be offered{tenant && ` to ${terminology.tenant[0]} ${tenant}`}
            {task && (
              <>
                , with{' '}
                <ViewLink view="fit" params={queryParams} className="link underline">
                  {task.fitCount === 0
                    ? `no room for a ${terminology.task[0]}`
                    : `room for ${task.isUpperBound ? 'up to ' : ''}${formatCount(task.fitCount, terminology.task)}`}{' '}
                  of {task.shapeText}
                </ViewLink>
              </>
            )}
            .
          </p>
        )}
      </PageHeading>
      {hints.length > 0 && <Banner tone="neutral">{hints.join(' ')}</Banner>}
      {unlistedNodes.length > 0 && (
        <Banner tone="withheld">
          <strong className="font-semibold">No longer listed by {terminology.scheduler}, and in no figure here:</strong>{' '}
          {unlistedNodes
            .map(
              ({ state, count, hosts }) =>
                `${formatCount(count, terminology.node)} ${state}${hosts.length > 0 ? ` (${formatList(hosts, 6)})` : ''}`,
            )
            .join('; ')}
          .
        </Banner>
      )}
    </>
  );
}
