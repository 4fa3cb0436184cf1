/** The fits that a summary shows: "Room for N tasks of X". */

import { formatPartitionName } from '../../messages/format.ts';
import { catchExpectedError } from '../../model/errors.ts';
import { joinFilters } from '../../model/filter-term.ts';
import type { Params } from '../../model/link.ts';
import type { RequestScope } from '../../model/request.ts';
import { computeFitBounds, type FitBounds } from '../../simulation/bounds.ts';
import { evaluateFit } from '../../simulation/fit-evaluation.ts';
import type { ClusterSnapshot } from '../cluster-snapshot.ts';
import { findFallbackTenant, getTypicalShapeParams } from './default-request.ts';
import { parseFitRequest, parseRequester } from './parse-request.ts';
import { formatEvaluatedShape } from './task-text.ts';
import { getClusterShare } from './totals.ts';

/** A task shape, and where it comes from. */
export interface ShapeCandidate {
  basis: 'waiting' | 'configured' | 'typical' | 'watched';
  /** The name of the pending application, or of the configured or watched shape. */
  name: string | null;
  /** The link parameters of its fit. */
  params: Params;
}

export interface ShapeFit extends ShapeCandidate, FitBounds {
  /** Text such as "1 CPU and 8 GiB". */
  shape: string;
  tenant: string | null;
  partition: string | null;
}

/** Applies the filter of `scope`, and its tenant if `params` names none. */
function applyScope({ cluster }: ClusterSnapshot, params: Params, { requester, filter }: RequestScope): Params {
  const tenant = parseRequester(params).tenant ? undefined : (requester.tenant ?? findFallbackTenant(cluster));
  return { ...params, ...(tenant && { tenant }), ...(filter && { where: joinFilters(params.where, filter) }) };
}

function evaluateShape(snapshot: ClusterSnapshot, candidate: ShapeCandidate, scope: RequestScope): ShapeFit {
  const params = applyScope(snapshot, candidate.params, scope);
  const evaluation = evaluateFit(snapshot.context, parseFitRequest(params, snapshot.cluster));
  const { tenant, partition } = evaluation.context.policy;
  return {
    ...candidate,
    ...computeFitBounds(evaluation),
    shape: formatEvaluatedShape(evaluation),
    tenant,
    partition,
    params,
  };
}

/** Omits the candidates that are invalid for this cluster, or whose fit is unknown. */
export function evaluateShapes(
  snapshot: ClusterSnapshot,
  candidates: readonly ShapeCandidate[],
  scope: RequestScope,
): ShapeFit[] {
  return candidates.flatMap((candidate) => {
    const fit = catchExpectedError(() => evaluateShape(snapshot, candidate, scope));
    return fit instanceof Error ? [] : fit;
  });
}

function isInScope(params: Params, { requester: { tenant, partition } }: RequestScope): boolean {
  return (
    (tenant === null || parseRequester(params).tenant === tenant) &&
    (partition === null || parseRequester(params).partition === partition)
  );
}

function findLargestPendingShape({ cluster, formatter }: ClusterSnapshot, scope: RequestScope): ShapeCandidate | null {
  const [largest] = (cluster.getPendingDemand().demands ?? [])
    .filter(({ fitParams, cause }) => fitParams && cause.kind !== 'other' && isInScope(fitParams, scope))
    .sort((a, b) => getClusterShare(cluster, b.amount) - getClusterShare(cluster, a.amount));
  if (!largest?.fitParams) return null;
  return { basis: 'waiting', name: formatter.formatLabel(largest.name), params: largest.fitParams };
}

/** Returns the fit of the largest pending shape and of each configured shape in `scope`, or else of a typical shape. */
export function listDefaultFits(snapshot: ClusterSnapshot, scope: RequestScope): ShapeFit[] {
  const configuredShapes = snapshot.capture.shapes
    .filter(({ params }) => isInScope(params, scope))
    .map(({ name, params }): ShapeCandidate => ({ basis: 'configured', name, params }));
  const pendingShape = findLargestPendingShape(snapshot, scope);
  const fits = evaluateShapes(snapshot, pendingShape ? [pendingShape, ...configuredShapes] : configuredShapes, scope);
  if (fits.length > 0) return fits;
  const { partition } = scope.requester;
  const params = {
    ...getTypicalShapeParams(snapshot.cluster),
    ...(partition !== null && { partition: formatPartitionName(partition) }),
  };
  return evaluateShapes(snapshot, [{ basis: 'typical', name: null, params }], scope);
}
