import type { ReactNode } from 'react';
import { capitalizeText } from '../../core/messages/format.ts';
import { useCluster } from '../../data/views.ts';
import { useViewParams } from '../../features/navigation.tsx';
import { QueryTable, useTable } from '../../features/query-table/query-table.tsx';

/** The task list is the scheduler's largest response, so it is fetched only on demand. */
export function NodeTasks({ id }: { id: string }): ReactNode {
  const { terminology } = useCluster().summary;
  const { params, pushParams } = useViewParams();
  const isExpanded = params.show === 'tasks';
  const table = useTable('nodeTasks', isExpanded ? { id } : null);
  if (isExpanded)
    return (
      <QueryTable
        title={capitalizeText(terminology.task[1])}
        state={table}
        emptyText={`No ${terminology.task[0]} runs here`}
      />
    );
  return (
    <button type="button" className="button self-start" onClick={() => pushParams({ show: 'tasks' })}>
      Show its {terminology.task[1]}
    </button>
  );
}
