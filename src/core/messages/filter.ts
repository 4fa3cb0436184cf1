import type { FilterMessageArgs } from '../model/codes/filter.ts';
import { formatList } from '../model/list.ts';
import { quoteExcerpt } from './excerpt.ts';
import { formatCount } from './format.ts';
import type { MessageTable } from './message-table.ts';

export const FILTER_MESSAGES: MessageTable<FilterMessageArgs> = {
  'filter.unknown-attribute': ({ attribute }, { terminology }) =>
    `No ${terminology.node[0]} has an attribute ${quoteExcerpt(attribute)}.`,
  'filter.case-mismatch': ({ attribute, values }) =>
    `Case matters in values: ${attribute} has ${formatList(values.map(quoteExcerpt))}.`,
  'filter.repeated-attribute': ({ attribute, nodeCount }, { terminology }) =>
    `On ${formatCount(nodeCount, terminology.node)} that is a later value of ${attribute}; as in the scheduler, only the first is matched.`,
};
