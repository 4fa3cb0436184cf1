/** Maps a `FitAnalysis` to the keys of the public JSON. */
import { DISK, fromFixedPoint, getAmount } from '../../model/amounts.ts';
import type { Cluster } from '../../model/cluster.ts';
import { formatFilterTerm } from '../../model/filter-term.ts';
import type { Params } from '../../model/link.ts';
import type { ClusterNode } from '../../model/node.ts';
import { formatSizeParam } from '../../model/quantity.ts';
import type { Remedy } from '../../simulation/remedies.ts';
import type { ClusterSnapshot } from '../cluster-snapshot.ts';
import { serializeAccountLines } from '../shared/account-lines.ts';
import { formatChange } from '../shared/change-text.ts';
import { createTaskFormatter } from '../shared/task-text.ts';
import type { FitAnalysis } from './analysis.ts';
import { formatFitExplanation, formatFitHeadline } from './text.ts';
import type { FitResult } from './types.ts';

const serializeLostVolumes = (cluster: Cluster, removedNodes: readonly ClusterNode[]): FitResult['volumesLost'] =>
  removedNodes.flatMap((node) =>
    cluster
      .getNodeDetails(node)
      .reservedResources.flatMap(({ volumeId, tenant, total }) =>
        volumeId === null
          ? []
          : { host: node.host, id: volumeId, tenant, size: fromFixedPoint(getAmount(total, DISK)) },
      ),
  );

/** Returns null if no parameters express `change`. A request can add nodes of only one type. */
function serializeRemedyChange(change: Remedy['change'], hasAddedNodes: boolean): Params | null {
  if (change === null) return null;
  if (change.type === 'resize-task') {
    return { [change.resource]: change.resource === 'mem' ? formatSizeParam(change.value) : String(change.value) };
  }
  return hasAddedNodes ? null : { add: String(change.count), like: formatFilterTerm('id', '=', change.template.id) };
}

export function serializeFit({ capture, cluster }: ClusterSnapshot, analysis: FitAnalysis): FitResult {
  const { simulation, evaluation, account, rejections } = analysis;
  const { context, placement } = evaluation;
  const { count, shape, resourceNames } = evaluation.request.task;
  const formatter = createTaskFormatter(evaluation);
  return {
    schema: 1,
    fetchedAt: new Date(capture.fetchedAt).toISOString(),
    tenant: context.policy.tenant,
    partition: context.policy.partition,
    asked: count,
    ...analysis.decision,
    verdict: simulation.removedNodes.length > 0 ? simulation.verdict : null,
    volumesLost: serializeLostVolumes(cluster, simulation.removedNodes),
    headline: formatFitHeadline(analysis, formatter),
    explanation: formatFitExplanation(analysis, formatter),
    hypothetical: formatChange(simulation, formatter.terminology),
    displaced: simulation.rescheduledTasks.length + simulation.unschedulableTasks.length,
    homeless: simulation.unschedulableTasks.length,
    askedShape: resourceNames.toResources(shape.amounts),
    shape: resourceNames.toResources(placement.request.amounts),
    offerable: resourceNames.toResources(account.offerable),
    account: serializeAccountLines(account, formatter),
    nodesWithRoom: rejections.reduce((remaining, { nodeCount }) => remaining - nodeCount, context.nodes.length),
    stops: rejections.map(({ code, message, nodeCount }) => ({
      code,
      why: formatter.formatLabel(message),
      nodes: nodeCount,
    })),
    inMaintenance: context.cluster.known.maintenance ? analysis.maintenanceTaskCount : null,
    remedies: analysis.remedies.map(({ kind, message, detail, gain, bound, change }) => ({
      kind,
      message: formatter.formatLabel(message),
      detail: formatter.formatLabel(detail),
      gain,
      bound,
      params: serializeRemedyChange(change, simulation.addedNodes !== undefined),
    })),
    notes: formatter.formatNotes(analysis.notes).map(({ kind, message }) => ({ kind, message })),
  };
}
