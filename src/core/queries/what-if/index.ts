import type { Cluster } from '../../model/cluster.ts';
import { catchExpectedError } from '../../model/errors.ts';
import type { Params } from '../../model/link.ts';
import { type Bound, getNotesBound } from '../../model/note.ts';
import {
  type ChangeRequest,
  DEFAULT_REQUESTER,
  type FitRequest,
  type RequestScope,
  type TaskRequest,
} from '../../model/request.ts';
import { computeFitBounds } from '../../simulation/bounds.ts';
import { computeBoundsAfterChange } from '../../simulation/fit-decision.ts';
import { evaluateFit } from '../../simulation/fit-evaluation.ts';
import { type SimulationResult, simulateChanges } from '../../simulation/simulate-changes.ts';
import type { ClusterSnapshot } from '../cluster-snapshot.ts';
import type { Query } from '../query.ts';
import { formatChange } from '../shared/change-text.ts';
import { parseChangeRequest, parseFitRequest, parseRequestScope, parseTask } from '../shared/parse-request.ts';
import { listDefaultFits } from '../shared/shape-fits.ts';
import { formatEvaluatedShape } from '../shared/task-text.ts';
import { serializeTotals } from '../shared/totals.ts';
import { groupUnschedulableTasks, listLostResources } from './losses.ts';
import { listTenantChanges } from './tenant-changes.ts';
import { formatWhatIfExplanation, formatWhatIfHeadline, type WhatIfTextArgs } from './text.ts';
import type { FitChange, WhatIfResult } from './types.ts';

export { outageFields } from './outage-fields.ts';

interface WhatIfInput {
  change: ChangeRequest;
  scope: RequestScope;
  /** Null selects the summary's primary shape. */
  task: TaskRequest | null;
  /** The most rows in each list of the result. */
  maxRowCount: number;
  linkParams: Params;
}

const DEFAULT_MAX_ROW_COUNT = 200;

const parseWhatIfInput = ({ rows, ...params }: Params, cluster: Cluster): WhatIfInput => ({
  change: parseChangeRequest(params),
  scope: parseRequestScope(params),
  task: parseTask(params, cluster),
  maxRowCount: rows === 'all' ? Number.POSITIVE_INFINITY : DEFAULT_MAX_ROW_COUNT,
  linkParams: params,
});

/** Returns the request to compare before and after the change, and its link parameters. */
function resolveFitRequest(
  snapshot: ClusterSnapshot,
  { scope, task, linkParams }: WhatIfInput,
): { request: FitRequest; params: Params } | null {
  if (task) return { request: { ...scope, task }, params: linkParams };
  const params = listDefaultFits(snapshot, scope)[0]?.params;
  return params ? { request: parseFitRequest(params, snapshot.cluster), params } : null;
}

function compareFit(snapshot: ClusterSnapshot, simulation: SimulationResult, input: WhatIfInput): FitChange | null {
  const resolved = resolveFitRequest(snapshot, input);
  if (!resolved) return null;
  const before = evaluateFit(snapshot.context, resolved.request);
  const after = catchExpectedError(() => evaluateFit(simulation.context, resolved.request));
  return {
    shape: formatEvaluatedShape(before),
    tenant: before.context.policy.tenant,
    partition: before.context.policy.partition,
    params: resolved.params,
    before: computeFitBounds(before),
    after: after instanceof Error ? null : computeBoundsAfterChange(simulation, after),
  };
}

const getOfferableBound = (cluster: Cluster): Bound =>
  getNotesBound(cluster.createPolicy(DEFAULT_REQUESTER, false).listNotes(null));

async function computeWhatIf(snapshot: ClusterSnapshot, input: WhatIfInput): Promise<WhatIfResult> {
  const { cluster: before, formatter } = snapshot;
  const simulation = await simulateChanges(snapshot, input.change);
  const { removedNodes, rescheduledTasks, unschedulableTasks } = simulation;
  const after = simulation.context.cluster;
  const description = formatChange(simulation, formatter.terminology);
  const unschedulableGroups = groupUnschedulableTasks(unschedulableTasks, formatter);
  const lostResources = listLostResources(snapshot, removedNodes);
  const tenantChanges = description ? listTenantChanges(before, after) : [];
  const fit = compareFit(snapshot, simulation, input);
  const textArgs: WhatIfTextArgs = { simulation, description, fit, lostResources, idle: before.totals.idle };
  return {
    description,
    verdict: removedNodes.length > 0 ? simulation.verdict : null,
    headline: formatWhatIfHeadline(textArgs, formatter),
    explanation: formatWhatIfExplanation(textArgs, formatter),
    removedCount: removedNodes.length,
    displacedCount: rescheduledTasks.length + unschedulableTasks.length,
    unschedulableCount: unschedulableTasks.length,
    unschedulable: unschedulableGroups.slice(0, input.maxRowCount),
    lost: lostResources.slice(0, input.maxRowCount),
    tenants: tenantChanges.slice(0, input.maxRowCount),
    rowCounts: { unschedulable: unschedulableGroups.length, lost: lostResources.length, tenants: tenantChanges.length },
    totals: { before: serializeTotals(before, before.totals), after: serializeTotals(after, after.totals) },
    offerableBounds: { before: getOfferableBound(before), after: getOfferableBound(after) },
    fit,
    // The explanation states the first of `missingInputNotes`.
    notes: formatter.formatNotes([...simulation.missingInputNotes.slice(1), ...simulation.notes]),
  };
}

export const whatIf: Query<WhatIfInput, Promise<WhatIfResult>> = { parseInput: parseWhatIfInput, run: computeWhatIf };
