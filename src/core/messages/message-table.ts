import type { Amounts, ResourceNames } from '../model/amounts.ts';
import type { Label } from '../model/message.ts';
import type { Rounding } from './format.ts';
import type { SchedulerText } from './terminology.ts';

/** Formats the arguments of one cluster's messages. */
export interface MessageFormatter extends SchedulerText {
  resourceNames: ResourceNames;
  formatLabel(label: Label): string;
  /** Returns every resource that is not zero, as in "1 CPU, 8 GiB and 1 GPU". */
  formatAmounts(amounts: Amounts | null, rounding?: Rounding): string;
  /** Returns CPUs and memory, also where they are zero. */
  formatCpuAndMemory(amounts: Amounts | null, rounding?: Rounding): string;
}

/** The format function of each code in `ArgsByCode`. */
export type MessageTable<ArgsByCode> = {
  readonly [Code in keyof ArgsByCode]: (args: ArgsByCode[Code], formatter: MessageFormatter) => string;
};
