import type { PendingCause } from '../../../model/demand.ts';
import type { Message } from '../../../model/message.ts';
import type { QueueMaximum } from '../policy/quotas.ts';
import type { PendingRequest } from './requests.ts';

const CAUSE_KINDS = {
  'partition-full': 'room',
  'guarantee-lent': 'room',
  fragmented: 'room',
  reserved: 'room',
  'no-node': 'room',
  'queue-maximum': 'limit',
  'user-limit': 'limit',
  'am-limit': 'limit',
  'application-count': 'limit',
  'queue-stopped': 'limit',
  'too-large': 'limit',
  placement: 'limit',
  scheduling: 'other',
  unknown: 'other',
} as const satisfies Record<string, PendingCause['kind']>;

type CauseCode = keyof typeof CAUSE_KINDS;

export interface Diagnosis {
  cause: PendingCause & { code: CauseCode };
  explanation: Message;
  /** The maximum that holds the request. */
  queueMaximum?: QueueMaximum;
  /** For `guarantee-lent`: whether the scheduler will reclaim the guarantee. */
  isPreemptionEnabled?: boolean | null;
}

export interface DiagnosedRequest extends PendingRequest, Diagnosis {}

export const createDiagnosis = (code: CauseCode, explanation: Message): Diagnosis => ({
  cause: { code, kind: CAUSE_KINDS[code] },
  explanation,
});

/** Whether the request would still wait after any number of nodes were added. */
export const isUnaffectedByNodes = ({ cause: { code } }: Diagnosis): boolean =>
  code === 'too-large' || code === 'placement' || code === 'queue-stopped';
