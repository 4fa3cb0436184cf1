import type { ReactNode } from 'react';
import { PageHeading } from '../../components/layout.tsx';
import { formatCount, formatCpuAndMemory } from '../../core/messages/format.ts';
import type { PendingOverview } from '../../core/queries/pending/overview.ts';
import { useCluster } from '../../data/views.ts';
import { useViewParams, ViewLink } from '../../features/navigation.tsx';
import { formatWait } from './format-wait.ts';

export function PendingHeading({
  overview: { hasDemandList, namesAllApplications, taskCount, applicationCount, amount, wait },
  isFiltered,
}: {
  overview: PendingOverview;
  isFiltered: boolean;
}): ReactNode {
  const { terminology, hasDemandFailure } = useCluster().summary;
  const { search, cause } = useViewParams().params;
  const fitLink = (
    <ViewLink view="fit" className="link underline">
      Ask whether a {terminology.task[0]} would fit
    </ViewLink>
  );
  if (amount === null && hasDemandList && !namesAllApplications && (search || cause)) {
    return (
      <PageHeading title="Vacancy cannot tell whether it waits">
        Some demand belongs to applications that {terminology.scheduler} did not list, so the{' '}
        {search ? 'search' : 'filter'} cannot match it.
      </PageHeading>
    );
  }
  if (amount === null && hasDemandFailure) {
    return (
      <PageHeading title="Pending demand is unknown">
        That is not the same as none: a request to the cluster failed, as the note below says.
      </PageHeading>
    );
  }
  if (amount === null) {
    return (
      <PageHeading title="Pending demand is not reported">
        That is not the same as none: it would come from {terminology.pendingSource}. {fitLink}.
      </PageHeading>
    );
  }
  if (applicationCount === null ? !taskCount && !Object.values(amount).some(Boolean) : applicationCount === 0) {
    return (
      <PageHeading title={isFiltered ? 'Nothing that matches is waiting' : 'Nothing is waiting'}>
        {fitLink}.
      </PageHeading>
    );
  }
  const amountText = formatCpuAndMemory(amount, terminology, 'up');
  return (
    <PageHeading
      title={
        taskCount
          ? `${formatCount(taskCount, terminology.task)} ${taskCount === 1 ? 'waits' : 'wait'} for ${amountText}`
          : `${amountText} are pending`
      }
    >
      {applicationCount === null || !namesAllApplications
        ? `${terminology.scheduler} did not list all the applications that wait.`
        : `${formatCount(applicationCount, ['application is', 'applications are'])} waiting${wait ? `, the longest for ${formatWait(wait)}` : ''}.`}
    </PageHeading>
  );
}
