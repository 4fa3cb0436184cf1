import type { Cluster } from '../model/cluster.ts';
import type { Label, MessageArgsByCode } from '../model/message.ts';
import { getLabelKey } from '../model/message.ts';
import type { DetailField } from '../model/node.ts';
import type { Note } from '../model/note.ts';
import { COMMON_MESSAGES } from './common/index.ts';
import { FILTER_MESSAGES } from './filter.ts';
import { FINDING_MESSAGES } from './findings.ts';
import { formatCpuAndMemory, formatNumber, formatResources } from './format.ts';
import { MESOS_MESSAGES, MESOS_TEXT } from './mesos/index.ts';
import type { MessageFormatter, MessageTable } from './message-table.ts';
import type { SchedulerText, Terminology } from './terminology.ts';
import { YARN_MESSAGES, YARN_TEXT } from './yarn/index.ts';

const MESSAGES: MessageTable<MessageArgsByCode> = {
  ...COMMON_MESSAGES,
  ...FILTER_MESSAGES,
  ...FINDING_MESSAGES,
  ...MESOS_MESSAGES,
  ...YARN_MESSAGES,
};
const TEXT_BY_KIND: Readonly<Record<string, SchedulerText>> = { mesos: MESOS_TEXT, yarn: YARN_TEXT };

export interface FormattedNote extends Pick<Note, 'kind' | 'endpoint'> {
  message: string;
}

export interface FormattedDetail {
  label: string;
  value: string;
}

/** Turns one cluster's codes into text. */
export interface Formatter extends MessageFormatter {
  /** Omits the repeats of a note. */
  formatNotes(notes: readonly Note[]): FormattedNote[];
  formatDetails(fields: readonly DetailField[]): FormattedDetail[];
}

export const getSchedulerText = (kind: string): SchedulerText => TEXT_BY_KIND[kind] as SchedulerText;

export const getTerminology = ({ kind }: Pick<Cluster, 'kind'>): Terminology => getSchedulerText(kind).terminology;

export function createFormatter({ kind, resourceNames }: Pick<Cluster, 'kind' | 'resourceNames'>): Formatter {
  const text = getSchedulerText(kind);
  const formatMessage = <Code extends keyof MessageArgsByCode>(
    message: { code: Code } & MessageArgsByCode[Code],
  ): string => MESSAGES[message.code](message, formatter);
  const formatLabel = (label: Label): string => (typeof label === 'string' ? label : formatMessage(label));
  const formatter: Formatter = {
    ...text,
    resourceNames,
    formatLabel,
    formatAmounts: (amounts, rounding) =>
      formatResources(resourceNames.toResources(amounts), text.terminology, rounding),
    formatCpuAndMemory: (amounts, rounding) =>
      formatCpuAndMemory(resourceNames.toResources(amounts), text.terminology, rounding),
    formatNotes: (notes) =>
      [...new Map(notes.map((note) => [getLabelKey(note.message), note])).values()].map((note) => ({
        kind: note.kind,
        message: formatLabel(note.message),
        ...(note.endpoint !== undefined && { endpoint: note.endpoint }),
      })),
    formatDetails: (fields) =>
      fields.map(({ label, value }) => ({
        label,
        value: typeof value === 'number' ? formatNumber(value) : formatLabel(value),
      })),
  };
  return formatter;
}
