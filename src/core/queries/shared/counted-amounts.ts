import { type Amounts, NO_AMOUNTS } from '../../model/amounts.ts';
import type { AmountField } from '../../model/filter-term.ts';
import type { ClusterNode } from '../../model/node.ts';

/** Returns what `node` contributes to the cluster's totals. */
export const getCountedAmounts = (node: ClusterNode, field: Exclude<AmountField, 'offerable'>): Amounts =>
  node.availability === 'excluded' ? NO_AMOUNTS : node[field];
