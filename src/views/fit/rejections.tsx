import type { ReactNode } from 'react';
import { Card } from '../../components/layout.tsx';
import { capitalizeText, formatCount } from '../../core/messages/format.ts';
import type { Params } from '../../core/model/link.ts';
import type { FitResult } from '../../core/queries/fit/types.ts';
import { useCluster } from '../../data/views.ts';
import { FILL_CLASS_NAMES, type Fill } from '../../features/capacity-bar.tsx';
import { ViewLink } from '../../features/navigation.tsx';

interface RejectionsProps {
  result: FitResult;
  /** Null for a simulated cluster, whose nodes cannot be listed. */
  queryParams: Params | null;
}

interface RejectionRow {
  key: string;
  label: string;
  nodeCount: number;
  fill: Fill;
  /** Selects the row's nodes in the nodes view. */
  params: Params;
}

/** The count of nodes where a task fits, and the count for each rejection reason. */
export function Rejections({ result: { stops, nodesWithRoom }, queryParams }: RejectionsProps): ReactNode {
  const { terminology } = useCluster().summary;
  const rows: RejectionRow[] = [
    {
      key: 'usable',
      label: `Room for a ${terminology.task[0]}`,
      nodeCount: nodesWithRoom,
      fill: 'offerable',
      params: { line: 'usable' },
    },
    ...stops.map(
      ({ code, why, nodes }): RejectionRow => ({
        key: code,
        label: capitalizeText(why),
        nodeCount: nodes,
        fill: 'withheld',
        params: { stop: code },
      }),
    ),
  ];
  const maxNodeCount = Math.max(...rows.map(({ nodeCount }) => nodeCount));
  return (
    <Card title={`What stops each ${terminology.node[0]}`} className="flex-1">
      <ul className="grid grid-cols-[fit-content(55%)_1fr_auto] items-center gap-x-3 gap-y-2">
        {rows
          .filter(({ nodeCount }) => nodeCount > 0)
          .map(({ key, label, nodeCount, fill, params }) => (
            <li key={key} className="col-span-full grid grid-cols-subgrid items-center">
              <span className="wrap-anywhere">{label}</span>
              <span
                aria-hidden
                className={`h-2.5 min-w-0.5 rounded-[3px] ${FILL_CLASS_NAMES[fill]}`}
                style={{ width: `${(nodeCount / maxNodeCount) * 100}%` }}
              />
              <span className="text-right text-[0.8125rem]/5 whitespace-nowrap tabular-nums">
                {queryParams ? (
                  <ViewLink view="nodes" params={{ ...queryParams, ...params }}>
                    {formatCount(nodeCount, terminology.node)}
                  </ViewLink>
                ) : (
                  formatCount(nodeCount, terminology.node)
                )}
              </span>
            </li>
          ))}
      </ul>
    </Card>
  );
}
