/** Core describes a result as a code with arguments. `messages/` turns it into a sentence. */
import type { CommonMessageArgs } from './codes/common.ts';
import type { FilterMessageArgs } from './codes/filter.ts';
import type { FindingMessageArgs } from './codes/findings.ts';
import type { MesosMessageArgs } from './codes/mesos.ts';
import type { YarnMessageArgs } from './codes/yarn.ts';

/** A message inside the arguments of another. The interface defers the recursion, which a type alias cannot. */
export interface NestedMessage {
  message: Message;
}

export interface MessageArgsByCode
  extends CommonMessageArgs<NestedMessage>,
    FilterMessageArgs,
    FindingMessageArgs<NestedMessage>,
    MesosMessageArgs<NestedMessage>,
    YarnMessageArgs<NestedMessage> {}

export type Message = {
  [Code in keyof MessageArgsByCode]: { code: Code } & MessageArgsByCode[Code];
}[keyof MessageArgsByCode];

/** A string is the cluster's own text, such as a role's name. */
export type Label = string | Message;

/** Returns a key that is equal for labels with the same code and arguments. */
export const getLabelKey = (label: Label): string => JSON.stringify(label);
