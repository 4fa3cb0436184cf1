import type { YarnMessageArgs } from '../../model/codes/yarn.ts';
import type { NestedMessage } from '../../model/message.ts';
import type { MessageTable } from '../message-table.ts';
import { YARN_DETAIL_MESSAGES } from './details.ts';
import { YARN_EXPLANATION_MESSAGES } from './explanations.ts';
import { YARN_FINDING_MESSAGES } from './findings.ts';
import { YARN_LIMIT_MESSAGES } from './limits.ts';
import { YARN_NOTE_MESSAGES } from './notes.ts';
import { YARN_REMEDY_MESSAGES } from './remedies.ts';

export { YARN_TEXT } from './text.ts';

export const YARN_MESSAGES: MessageTable<YarnMessageArgs<NestedMessage>> = {
  ...YARN_EXPLANATION_MESSAGES,
  ...YARN_NOTE_MESSAGES,
  ...YARN_LIMIT_MESSAGES,
  ...YARN_REMEDY_MESSAGES,
  ...YARN_FINDING_MESSAGES,
  ...YARN_DETAIL_MESSAGES,
};
