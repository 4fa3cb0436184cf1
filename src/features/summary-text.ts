/** Text and styles derived from a `Summary`, shared by the overview, clusters and wall views. */

import { capitalizeText, formatCount, formatCpuAndMemory, formatPartitionName } from '../core/messages/format.ts';
import type { AccountLine } from '../core/queries/shared/account-lines.ts';
import type { ShapeFit } from '../core/queries/shared/shape-fits.ts';
import type { Summary } from '../core/queries/summary/types.ts';
import type { FitBounds } from '../core/simulation/bounds.ts';
import { getResourceAmount } from './amount.tsx';

export const hasPendingDemand = ({ pending, pendingTaskCount }: Summary): boolean =>
  Boolean(pendingTaskCount) || Object.values(pending ?? {}).some(Boolean);

/** The text for a pending figure that is null. */
export const getMissingPendingText = ({ hasDemandFailure }: Summary): string =>
  hasDemandFailure ? 'unknown' : 'not reported';

/** Only a lower bound above zero is shown as offerable. No room is a warning only for a pending shape. */
export function getRoomClassName({ fits, fitsAtLeast, basis }: FitBounds & Partial<Pick<ShapeFit, 'basis'>>): string {
  if (fitsAtLeast > 0) return 'text-offerable-ink';
  return fits === 0 && basis === 'waiting' ? 'text-withheld-ink' : 'text-soft';
}

export function formatRoomHeadline(
  { primaryFit, terminology, offerable, offerableBound, total, nodeCount }: Summary,
  where?: string,
): string {
  if (nodeCount === 0)
    return where ? `No ${terminology.node[0]} matches the filter` : `No ${terminology.node[0]} is in service`;
  if (primaryFit?.fits === 0) return `No room for a ${terminology.task[0]} of ${primaryFit.shape}`;
  if (primaryFit)
    return `Room for ${primaryFit.bound === 'upTo' ? 'up to ' : ''}${formatCount(primaryFit.fits, terminology.task)} of ${primaryFit.shape}`;
  if (offerable)
    return `${offerableBound === 'upTo' ? 'Up to ' : ''}${formatCpuAndMemory(offerable, terminology, 'down')} offerable`;
  return total ? `${formatCpuAndMemory(total, terminology)} in total` : 'The capacity is unknown';
}

/** Returns "in role web", "in queue root.etl on gpu", or an empty string. */
export const formatRequester = ({ tenant, partition }: ShapeFit, { terminology, partitionCount }: Summary): string =>
  [
    tenant && `in ${terminology.tenant[0]} ${tenant}`,
    partition !== null && partitionCount > 1 && `on ${formatPartitionName(partition)}`,
  ]
    .filter(Boolean)
    .join(' ');

/** Describes the source of the shape of `fit`, and its requester. */
export function describeShapeSource(fit: ShapeFit, summary: Summary): string {
  const basisText = {
    waiting: fit.name ? `The shape that “${fit.name}” is waiting for` : 'The shape that is waiting',
    configured: `The configured shape “${fit.name}”`,
    typical: `A typical ${summary.terminology.task[0]}`,
    watched: 'A watched shape',
  }[fit.basis];
  const { where, spread } = fit.params;
  const constraintText = (where || spread) && `on the ${summary.terminology.node[1]} that it may use`;
  return [basisText, formatRequester(fit, summary), constraintText].filter(Boolean).join(', ');
}

/** The text for an empty list of findings. It reports a healthy cluster only if the nodes are known. */
export function formatNoFindings({ nodeCount, terminology }: Summary): string {
  if (nodeCount === 0) return `No ${terminology.node[1]} to report on`;
  return nodeCount === null ? `No findings, but the ${terminology.node[1]} are unknown` : 'Nothing needs attention';
}

export function describeCluster(summary: Summary | null): string {
  if (!summary) return 'No figures yet';
  const { terminology, version, nodeCount } = summary;
  const scheduler = version ? `${terminology.scheduler} ${version}` : terminology.scheduler;
  return nodeCount === null ? scheduler : `${scheduler} · ${formatCount(nodeCount, terminology.node)}`;
}

export type WithheldLine = AccountLine & { label: string };

/** Returns the account lines that withhold any of `resources`, sorted by descending share of the total. */
export function findWithheldLines(
  { account, total, terminology }: Summary,
  resources: readonly string[],
): WithheldLine[] {
  const getMaxShare = ({ amount }: AccountLine): number =>
    Math.max(
      ...resources.map(
        (resource) => (getResourceAmount(amount, resource) ?? 0) / (getResourceAmount(total, resource) || 1),
      ),
    );
  return (account ?? [])
    .filter((line) => !['allocated', 'constraint', 'usable'].includes(line.reason) && getMaxShare(line) > 0)
    .sort((a, b) => getMaxShare(b) - getMaxShare(a))
    .map((line) => {
      const { label = capitalizeText(line.reason), isSourceInLabel } = terminology.reasons[line.reason] ?? {};
      return { ...line, label, by: isSourceInLabel ? [] : line.by };
    });
}

/** Describes the demand that a limit still holds after `nodesToAdd` nodes, or returns an empty string. */
export function describeLimitAdvice(
  nodesToAdd: number | null,
  nodesToLiftLimits: number | null,
  terminology: Summary['terminology'],
): string {
  if (nodesToAdd === null || nodesToLiftLimits === null || nodesToLiftLimits <= nodesToAdd) return '';
  const alternative = `Raise it; lifting it by growing the partition would take ${formatCount(nodesToLiftLimits, terminology.node)}.`;
  return `${nodesToAdd === 0 ? 'There is room, and a limit holds the demand' : 'A limit then holds the rest'}. ${alternative}`;
}
