import { capitalizeText } from '../../messages/format.ts';
import type { Task } from '../../model/node.ts';
import type { ClusterSnapshot } from '../cluster-snapshot.ts';
import type { Query } from '../query.ts';
import { buildTable } from '../table/build.ts';
import { parseTableInput, type SortOrder, type TableInput } from '../table/input.ts';
import { createResourceColumns, createResourcePredicate, isCpuOrMemory } from '../table/resource-columns.ts';
import { createSorter } from '../table/row-options.ts';
import type { ColumnSpec } from '../table/spec.ts';
import type { Table } from '../table/types.ts';
import { findNode } from './find-node.ts';
import { formatUnlistedTasksText } from './text.ts';

const DEFAULT_SORT: SortOrder = { columnKey: 'allocated.mem', isDescending: true };

function buildTaskColumns({ cluster, formatter }: ClusterSnapshot, tasks: readonly Task[]): ColumnSpec<Task>[] {
  const { terminology } = formatter;
  const isAllocatedResource = createResourcePredicate(tasks, (task) => task.amounts);
  return [
    {
      key: 'name',
      label: capitalizeText(terminology.task[0]),
      kind: 'text',
      getCell: (task) => formatter.formatLabel(task.name),
    },
    { key: 'client', label: capitalizeText(terminology.client[0]), kind: 'text', getCell: (task) => task.client },
    {
      key: 'tenant',
      label: capitalizeText(terminology.tenant[0]),
      kind: 'text',
      getCell: (task) => task.tenant,
      getDecoration: ({ tenant }) => (tenant ? { link: { view: 'tenants', params: { tenant } } } : null),
    },
    ...createResourceColumns<Task>(cluster, {
      key: 'allocated',
      label: 'Allocated',
      getAmounts: (task) => task.amounts,
      isDefaultResource: (index) => isCpuOrMemory(index) || isAllocatedResource(index),
    }),
    {
      key: 'ports',
      label: 'Ports',
      kind: 'number',
      getCell: (task) => task.ports,
      isHiddenByDefault: !cluster.features.hasPorts,
    },
    {
      key: 'volume',
      label: 'Volume',
      kind: 'text',
      getCell: (task) => (task.usesVolume ? 'yes' : ''),
      isHiddenByDefault: !tasks.some((task) => task.usesVolume),
    },
    { key: 'id', label: 'ID', kind: 'text', getCell: (task) => task.id },
  ];
}

/** The table of the tasks on one node. */
export const nodeTasks: Query<{ idOrHost: string; table: TableInput }, Promise<Table>> = {
  parseInput: (params) => ({ idOrHost: params.id ?? '', table: parseTableInput(params) }),
  async run(snapshot, { idOrHost, table }) {
    const { cluster, formatter } = snapshot;
    const node = findNode(cluster, idOrHost);
    const { tasks: allTasks, assumption } = await snapshot.listTasks();
    const tasksOnNode = allTasks.filter((task) => task.nodeId === node?.id);
    // Under an assumption, a task without a client or tenant is a placeholder for the what-if simulation.
    const tasks =
      assumption === null ? tasksOnNode : tasksOnNode.filter((task) => task.client !== null || task.tenant !== null);
    const columns = buildTaskColumns(snapshot, tasks);
    const { sort, sortItems } = createSorter(columns, table.sort, DEFAULT_SORT);
    return buildTable(
      {
        columns,
        rows: sortItems(tasks).map((item, index) => ({ key: `${item.id} ${index}`, item })),
        sort,
        emptyText: tasksOnNode.length > 0 ? formatUnlistedTasksText(formatter.terminology) : undefined,
        note: assumption ? formatter.formatLabel(assumption) : undefined,
      },
      table,
    );
  },
};
