import type { AccountReason } from '../../../model/account-reason.ts';
import { type Amounts, countFits } from '../../../model/amounts.ts';
import type { Demand, PendingCause } from '../../../model/demand.ts';
import type { Params } from '../../../model/link.ts';
import type { Message } from '../../../model/message.ts';
import type { FitProbe } from '../../../model/simulator.ts';
import { dependsOnPlacement } from './fit-params.ts';
import type { QueueEntry } from './queue.ts';

const CAUSE_KINDS = {
  'back-off': 'other',
  'has-room': 'other',
  unknown: 'other',
  'no-match': 'limit',
  'never-fits': 'limit',
  limit: 'limit',
  headroom: 'room',
  spreading: 'room',
  held: 'room',
  unavailable: 'room',
  'other-tenants': 'room',
  ports: 'room',
  fragmented: 'room',
  full: 'room',
} satisfies Record<string, PendingCause['kind']>;

type CauseCode = keyof typeof CAUSE_KINDS;

const CAUSES_BY_REJECTION_REASON: Partial<Record<AccountReason, CauseCode>> = {
  held: 'held',
  unavailable: 'unavailable',
  'other-tenants': 'other-tenants',
  limit: 'limit',
  headroom: 'headroom',
};

export type AppDiagnosis = Pick<Demand, 'cause' | 'explanation'>;

export const createDiagnosis = (code: CauseCode, explanation: Message): AppDiagnosis => ({
  cause: { code, kind: CAUSE_KINDS[code] },
  explanation,
});

function diagnoseInsufficientRoom(
  { count, hasVolumes }: QueueEntry,
  probe: FitProbe,
  clusterIdle: Amounts,
): AppDiagnosis {
  const { shape, fits, bindingLimit } = probe;
  const rejections = probe.countRejections();
  const mainRejection = rejections.find(({ reason }) => reason !== 'constraint' && reason !== 'capability');
  const isIdleSufficient = countFits(clusterIdle, shape.amounts) >= count;
  const lacksPorts = mainRejection?.reason === 'fragmented' && mainRejection.resourceIndex === undefined;
  const code =
    bindingLimit?.reason ??
    (mainRejection && CAUSES_BY_REJECTION_REASON[mainRejection.reason]) ??
    (lacksPorts ? 'ports' : isIdleSufficient ? 'fragmented' : 'full');
  return createDiagnosis(code, {
    code: 'mesos.pending.insufficient-room',
    shape,
    fits,
    count,
    limitSource: bindingLimit && { message: bindingLimit.source },
    rejections: rejections.map(({ message, nodeCount }) => ({ message, nodeCount })),
    hasVolumes,
  });
}

/** Diagnoses an app that is not backing off. `probe` is the fit of `fitParams`. */
export function diagnosePendingApp(
  entry: QueueEntry,
  fitParams: Params,
  probe: FitProbe,
  clusterIdle: Amounts,
): AppDiagnosis {
  if (probe.rejection !== null) return createDiagnosis('limit', probe.rejection);
  if (entry.constraints.length > 0 && !probe.matchesAnyNode) {
    return createDiagnosis('no-match', { code: 'mesos.pending.no-match', filter: fitParams.where ?? '' });
  }
  const { shape, fits, outlook } = probe;
  if (outlook === 'never') return createDiagnosis('never-fits', { code: 'mesos.pending.never-fits', shape });
  // The spread limit applies to the running instances too, whichever agents they are on.
  const spreadLimit = probe.findSpreadLimit();
  const instanceCount = Math.max(entry.targetInstanceCount ?? 0, entry.count);
  if (spreadLimit && spreadLimit.maxCount < instanceCount) {
    return createDiagnosis('spreading', { code: 'mesos.pending.spreading', instanceCount, ...spreadLimit });
  }
  if (outlook !== 'fits') return diagnoseInsufficientRoom(entry, probe, clusterIdle);
  const caveat = entry.hasVolumes
    ? 'volumes'
    : entry.constraints.some(dependsOnPlacement)
      ? 'placement'
      : 'offer-cycle';
  return createDiagnosis('has-room', { code: 'mesos.pending.has-room', shape, fits, caveat });
}
