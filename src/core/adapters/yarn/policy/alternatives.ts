/** States under the extreme values of the settings that no response gives. The true fit lies between theirs. */

import { type Amounts, fromFixedPoint, getAmount, MEM, toFixedPoint } from '../../../model/amounts.ts';
import type { Cluster } from '../../../model/cluster.ts';
import { getOrCreate } from '../../../model/lazy.ts';
import type { NodeLabel, SchedulerSettings } from '../parsed-state.ts';
import { computeGreatestCommonDivisor } from '../resource-calculator.ts';
import { createSchedulerState, type SchedulerState } from '../scheduler-state.ts';

/** Returns the increments that round `shape` the least and the most, among the divisors of `incrementMultiple`. */
function listExtremeIncrements({ incrementMultiple, increment }: SchedulerSettings, shape: Amounts): Amounts[] {
  const buildIncrement = (getStep: (index: number) => number): Amounts =>
    increment.map((amount, index) => (index <= MEM && getStep(index)) || amount);
  const getLargestStep = (index: number): number => getAmount(incrementMultiple, index);
  const getExactStep = (index: number): number =>
    computeGreatestCommonDivisor(
      getLargestStep(index),
      toFixedPoint(Math.ceil(fromFixedPoint(getAmount(shape, index)))),
    );
  return [buildIncrement(getExactStep), buildIncrement(getLargestStep)];
}

function listSettingsVariants({ settings, scheduler }: SchedulerState, shape: Amounts): SchedulerSettings[] {
  const { assumed } = settings;
  const applyIncrement = (increment: Amounts): SchedulerSettings => ({
    ...settings,
    minimum: assumed.minimum ? increment : settings.minimum,
    increment: assumed.increment || scheduler !== 'fair' ? increment : settings.increment,
  });
  const increments = assumed.minimum || assumed.increment ? listExtremeIncrements(settings, shape) : [];
  const variants = [settings, ...increments.map(applyIncrement)];
  return assumed.calculator
    ? [...variants, ...variants.map((variant) => ({ ...variant, isDominant: true }))]
    : variants;
}

function listLabelVariants({
  labels,
  partitions,
  isExclusivityUnknown,
}: SchedulerState): ReadonlyMap<string, NodeLabel>[] {
  if (!isExclusivityUnknown) return [labels];
  const names = [...partitions.keys()].filter((name) => name !== '');
  return [labels, new Map(names.map((name) => [name, { exclusive: false, total: null }]))];
}

/** Returns a function of a container's shape before rounding. Each distinct state is passed to `buildCluster` once. */
export function createAlternativeLister(
  state: SchedulerState,
  buildCluster: (state: SchedulerState) => Cluster,
): (shape: Amounts) => Cluster[] {
  const clusters = new Map<string, Cluster>();
  const getKey = ({ isDominant, minimum, increment }: SchedulerSettings, labels: unknown): string =>
    `${isDominant} ${minimum} ${increment} ${labels === state.labels}`;
  return (shape) => {
    const alternatives = new Set<Cluster>();
    for (const labels of listLabelVariants(state)) {
      for (const settings of listSettingsVariants(state, shape)) {
        const key = getKey(settings, labels);
        if (key === getKey(state.settings, state.labels)) continue;
        alternatives.add(
          getOrCreate(clusters, key, () => buildCluster(createSchedulerState({ ...state, settings, labels }))),
        );
      }
    }
    return [...alternatives];
  };
}
