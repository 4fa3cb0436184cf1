/** The arithmetic of Hadoop's resource calculators. The default one equals the dominant one restricted to memory. */
import {
  type Amounts,
  fromFixedPoint,
  getAmount,
  getDominantShare,
  getLimit,
  MEM,
  toFixedPoint,
} from '../../model/amounts.ts';
import type { ParsedState, SchedulerSettings } from './parsed-state.ts';

export const UNLIMITED: Amounts = [Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY];

type CalculatorSettings = Pick<SchedulerSettings, 'isDominant'>;

/** Returns `amounts` with zero for each resource that the scheduler does not compare. */
export const selectCalculatorResources = ({ isDominant }: CalculatorSettings, amounts: Amounts): Amounts =>
  isDominant ? amounts : [0, getAmount(amounts, MEM)];

/** Returns `limit` with Infinity for each resource that the scheduler does not enforce. */
export const selectEnforcedResources = ({ isDominant }: CalculatorSettings, limit: Amounts): Amounts =>
  isDominant ? limit : [Number.POSITIVE_INFINITY, getLimit(limit, MEM)];

/** Returns how many containers of `shape` fit in `limit`, where a missing index is unlimited. */
export const countFitsInLimit = (limit: Amounts, shape: Amounts): number =>
  shape.reduce(
    (count, amount, index) => (amount > 0 ? Math.min(count, Math.floor(getLimit(limit, index) / amount)) : count),
    Number.POSITIVE_INFINITY,
  );

export const createZeroLimit = ({ resourceNames }: ParsedState): Amounts => resourceNames.all.map(() => 0);

/** Returns `limit` less `used`; zero in all resources if one is exceeded or the minimum allocation does not fit. */
export function computeRemainingLimit(state: ParsedState, limit: Amounts, used: Amounts): Amounts {
  const remaining = limit.map((amount, index) => amount - (getAmount(used, index) || 0));
  const isExhausted =
    remaining.some((amount) => amount < 0) ||
    countFitsInLimit(remaining, selectCalculatorResources(state.settings, state.settings.minimum)) < 1 ||
    remaining[MEM] === 0;
  return isExhausted ? createZeroLimit(state) : remaining;
}

/** Java's floats have 7 significant digits, so 90% of 100 may be reported as 89.99999. */
const FLOAT_TOLERANCE = 1 + 2e-7;

/** Returns `fraction` of `amount`, rounded down to a whole unit. */
export const scaleAndFloorAmount = (amount: number, fraction: number): number =>
  fraction === 1 ? amount : toFixedPoint(Math.floor(fromFixedPoint(amount) * fraction * FLOAT_TOLERANCE));

export const scaleAndFloorAmounts = (amounts: Amounts, fraction: number): Amounts =>
  amounts.map((amount) => scaleAndFloorAmount(amount, fraction));

/** The returned function rounds to a multiple of `step`, or to a whole unit where `step` is zero. */
const createRounder =
  (roundNumber: (value: number) => number) =>
  (amounts: Amounts, step: Amounts): Amounts =>
    amounts.map((amount, index) => {
      const unit = getAmount(step, index) || toFixedPoint(1);
      return roundNumber(amount / unit) * unit;
    });

export const roundUp = createRounder(Math.ceil);
export const roundDown = createRounder(Math.floor);

/** Compares by the largest share of `total`, then by the next largest, and so on. Positive if `a` is greater. */
export function compareShares(total: Amounts, a: Amounts, b: Amounts): number {
  const dominantDifference = getDominantShare(a, total) - getDominantShare(b, total);
  if (dominantDifference !== 0) return dominantDifference;
  const listShares = (amounts: Amounts): number[] =>
    total.flatMap((amount, index) => (amount > 0 ? [getAmount(amounts, index) / amount] : [])).sort((x, y) => y - x);
  const sharesOfB = listShares(b);
  const differences = listShares(a).map((share, rank) => share - (sharesOfB[rank] as number));
  return differences.find((difference) => difference !== 0) ?? 0;
}

export const computeGreatestCommonDivisor = (a: number, b: number): number =>
  b > 0 ? computeGreatestCommonDivisor(b, a % b) : a;
