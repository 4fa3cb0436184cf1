/** Parses the sentences that the schedulers write to an application's `diagnostics` field. */

import { type Amounts, addAmountAt, createZeroAmounts, toFixedPoint } from '../../../model/amounts.ts';
import type { ActivationStatus } from '../parsed-state.ts';
import type { ResourceParser } from '../wire/resources.ts';

export const parseActivationStatus = (diagnostics: string): ActivationStatus => ({
  isActivated: diagnostics.includes('is Activated'),
  isAwaitingActivation: diagnostics.includes('not yet activated'),
  isOverAmLimit: /AM resource limit exceeded|exceeds maximum AM resource/.test(diagnostics),
  isOverRunningLimit: diagnostics.includes('limit of runnable applications'),
  isUserLimit: diagnostics.includes('The user'),
  isClusterEmpty: diagnostics.includes('cluster resource is empty'),
});

/** Parses the ApplicationMaster's size from text such as `<memory:2560, vCores:1, yarn.io/gpu: 1>`. */
export function parseAmShape(diagnostics: string, parser: ResourceParser): Amounts | null {
  const text = /(?:AM Resource Request =|Resource request:) <(memory:\d+, vCores:\d+[^>]{0,2000})>/.exec(
    diagnostics,
  )?.[1];
  if (!text) return null;
  const shape = createZeroAmounts();
  for (const [, name = '', value] of text.matchAll(/([\w./-]{1,80}): ?(\d{1,12})/g)) {
    const index = parser.getResourceIndex(name === 'memory' ? 'memory-mb' : name.replace('vCores', 'vcores'));
    addAmountAt(shape, index, toFixedPoint(Number(value)));
  }
  return shape;
}

export const parseAmPartition = (diagnostics: string): string | undefined =>
  /AM Partition = ([^\s;]+)/.exec(diagnostics)?.[1];
