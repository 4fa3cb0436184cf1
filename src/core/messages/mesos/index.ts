import type { MesosMessageArgs } from '../../model/codes/mesos.ts';
import type { NestedMessage } from '../../model/message.ts';
import type { MessageTable } from '../message-table.ts';
import type { SchedulerText } from '../terminology.ts';
import { MESOS_DETAIL_MESSAGES } from './details.ts';
import { MESOS_ENDPOINT_IMPACTS } from './endpoint-impacts.ts';
import { MESOS_FINDING_MESSAGES } from './findings.ts';
import { MESOS_NOTE_MESSAGES } from './notes.ts';
import { MESOS_CAUSE_LABELS, MESOS_PENDING_MESSAGES } from './pending.ts';
import { MESOS_POLICY_MESSAGES } from './policy.ts';
import { MESOS_REMEDY_MESSAGES } from './remedies.ts';
import { MESOS_TERMINOLOGY } from './terminology.ts';

export const MESOS_MESSAGES: MessageTable<MesosMessageArgs<NestedMessage>> = {
  ...MESOS_DETAIL_MESSAGES,
  ...MESOS_POLICY_MESSAGES,
  ...MESOS_NOTE_MESSAGES,
  ...MESOS_FINDING_MESSAGES,
  ...MESOS_REMEDY_MESSAGES,
  ...MESOS_PENDING_MESSAGES,
};

export const MESOS_TEXT: SchedulerText = {
  terminology: MESOS_TERMINOLOGY,
  causeLabels: MESOS_CAUSE_LABELS,
  endpointImpacts: MESOS_ENDPOINT_IMPACTS,
};
