import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { EmptyState, Notes } from '../../components/states.tsx';
import {
  capitalizeText,
  formatAmount,
  formatCount,
  formatNumber,
  formatResources,
} from '../../core/messages/format.ts';
import type { Params } from '../../core/model/link.ts';
import type { BlockedNode, BlockersResult, BlockingClient } from '../../core/queries/blockers/index.ts';
import { useCluster, useView } from '../../data/views.ts';
import { getResourceAmount } from '../../features/amount.tsx';
import { NodeLink, useViewParams } from '../../features/navigation.tsx';
import { QueryBoundary } from '../../features/query-boundary.tsx';
import { ListCard } from '../../features/query-table/list-card.tsx';
import { createAmountColumns, type ListColumn, listResourceNames } from '../../features/query-table/list-columns.ts';

function BlockerTables({
  blockers: { nodeCount, nodes, clients, assumption },
  queryParams,
}: {
  blockers: BlockersResult;
  queryParams: Params;
}): ReactNode {
  const { terminology } = useCluster().summary;
  if (nodeCount === 0) {
    return (
      <div className="card">
        <EmptyState title="Nobody is in the way">
          No {terminology.node[0]} is stopped only by the work that runs on it.
        </EmptyState>
      </div>
    );
  }
  const tasksLabel = capitalizeText(terminology.task[1]);
  const clientColumns: ListColumn<BlockingClient>[] = [
    { key: 'client', label: 'Run by', kind: 'text', getCell: (client) => client.client },
    { key: 'tenant', label: capitalizeText(terminology.tenant[0]), kind: 'text', getCell: (client) => client.tenant },
    { key: 'tasks', label: tasksLabel, kind: 'number', getCell: (client) => client.taskCount },
    ...createAmountColumns<BlockingClient>(
      'holds',
      '',
      listResourceNames(clients.map(({ allocated }) => allocated)),
      terminology,
      (client) => client.allocated,
    ),
  ];
  const nodeColumns: ListColumn<BlockedNode>[] = [
    {
      key: 'host',
      label: capitalizeText(terminology.node[0]),
      kind: 'text',
      getCell: (node) => node.host,
      wrapValue: (host, node) => (
        <NodeLink id={node.id} params={queryParams}>
          {host}
        </NodeLink>
      ),
    },
    {
      key: 'short',
      label: 'Short by',
      kind: 'text',
      getCell: (node) => formatResources(node.shortfall, terminology, 'up'),
    },
    { key: 'tasks', label: tasksLabel, kind: 'number', getCell: (node) => node.taskCount },
    {
      key: 'largest',
      label: 'Held by',
      kind: 'text',
      getCell: (node) =>
        node.largestTaskGroups
          .map(({ name, client, count, shape }) => {
            const amountText = `${formatNumber(count)} × ${formatAmount(node.scarcestResource, getResourceAmount(shape, node.scarcestResource), terminology)}`;
            return name === null ? amountText : `${amountText}: ${name} (${client})`;
          })
          .join('; '),
    },
  ];
  const countPrefix = nodeCount > nodes.length ? `The ${formatNumber(nodes.length)} nearest of ` : 'The ';
  return (
    <>
      <Notes notes={assumption ? [{ message: assumption }] : []} />
      <ListCard
        title={`${capitalizeText(terminology.node[1])} that almost fit`}
        fileName="almost-fit"
        columns={nodeColumns}
        items={nodes}
      >
        {countPrefix}
        {formatCount(nodeCount, terminology.node)} that would take a {terminology.task[0]} if work there ended.
      </ListCard>
      {clients.some(({ client, tenant }) => client ?? tenant) && (
        <ListCard title="Who runs on them" fileName="in-the-way" columns={clientColumns} items={clients} />
      )}
    </>
  );
}

/** The `blockers` query runs only while expanded, since it fetches the scheduler's full task list. */
export function Blockers({ queryParams }: { queryParams: Params }): ReactNode {
  const { terminology } = useCluster().summary;
  const { params, pushParams } = useViewParams();
  const isExpanded = params.expand === 'blockers';
  const view = useView('blockers', isExpanded ? { ...queryParams, count: undefined } : null);
  return (
    <>
      <button
        type="button"
        aria-expanded={isExpanded}
        onClick={() => pushParams({ expand: isExpanded ? undefined : 'blockers' })}
        className="card group flex flex-wrap items-center gap-x-2 px-4 py-3 text-left hover:bg-sunken sm:px-5"
      >
        <ChevronRight aria-hidden className="-ml-1 size-4 text-faint group-aria-expanded:rotate-90" />
        <span className="font-semibold">Who is in the way?</span>{' '}
        <span className="text-faint">
          The {terminology.task[1]} on the {terminology.node[1]} that almost fit
        </span>
      </button>
      <QueryBoundary view={view}>
        {(blockers) => <BlockerTables blockers={blockers} queryParams={queryParams} />}
      </QueryBoundary>
    </>
  );
}
