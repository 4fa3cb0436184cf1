/**
 * Scalar resources in whole thousandths (Mesos's own fixed point), so sums are exact.
 * `ResourceNames` maps each index to its resource. An index past the end is zero, and NaN is unknown.
 */
export type Amounts = readonly number[];

/** Amounts as users and scripts see them: CPUs, MiB and counts by name. A missing key is zero, null is unknown. */
export type Resources = Record<string, number | null>;

export const CPUS = 0;
export const MEM = 1;
export const DISK = 2;
export const GPUS = 3;

/** Not frozen: one frozen array among the others slows every loop that reads it. */
export const NO_AMOUNTS: Amounts = [];

export const toFixedPoint = (value: number): number => Math.round(value * 1000);
export const fromFixedPoint = (amount: number): number => amount / 1000;

export const getAmount = (amounts: Amounts, index: number): number =>
  index < amounts.length ? (amounts[index] as number) : 0;

/** A limit that does not mention a resource does not limit it. */
export const getLimit = (limit: Amounts, index: number): number => limit[index] ?? Number.POSITIVE_INFINITY;

export const createZeroAmounts = (): number[] => [0, 0, 0, 0];

export function addAmountAt(sum: number[], index: number, amount: number): void {
  while (sum.length <= index) sum.push(0);
  sum[index] = (sum[index] as number) + amount;
}

/** Adds `amounts` times `factor` to `sum` in place, and returns `sum`. */
export function accumulateAmounts(sum: number[], amounts: Amounts, factor = 1): number[] {
  while (sum.length < amounts.length) sum.push(0);
  for (let index = 0; index < amounts.length; index++) (sum[index] as number) += (amounts[index] as number) * factor;
  return sum;
}

export function combineAmounts(
  a: Amounts,
  b: Amounts,
  combine: (a: number, b: number, index: number) => number,
): Amounts {
  const result: number[] = [];
  for (let index = 0, size = Math.max(a.length, b.length); index < size; index++) {
    result.push(combine(getAmount(a, index), getAmount(b, index), index));
  }
  return result;
}

export const addAmounts = (a: Amounts, b: Amounts): Amounts => (b.length === 0 ? a : accumulateAmounts(a.slice(), b));

/** Returns `a` less `b`, and at least zero in each resource. */
export function subtractAmounts(a: Amounts, b: Amounts): Amounts {
  if (b.length === 0) return a;
  const difference = accumulateAmounts(a.slice(), b, -1);
  for (let index = 0; index < difference.length; index++) difference[index] = Math.max(0, difference[index] as number);
  return difference;
}

export const minAmounts = (a: Amounts, b: Amounts): Amounts => combineAmounts(a, b, (x, y) => Math.min(x, y));

export const maxAmounts = (a: Amounts, b: Amounts): Amounts => combineAmounts(a, b, (x, y) => Math.max(x, y));

export const clampAmounts = (amounts: Amounts, limit: Amounts): Amounts =>
  amounts.map((amount, index) => Math.min(amount, getLimit(limit, index)));

export const scaleAmounts = (amounts: Amounts, factor: number): Amounts => amounts.map((amount) => amount * factor);

/** An unknown amount counts as zero. */
export function isZero(amounts: Amounts): boolean {
  for (let index = 0; index < amounts.length; index++) if ((amounts[index] as number) > 0) return false;
  return true;
}

export function sumAmounts<Item>(items: Iterable<Item>, getAmounts: (item: Item) => Amounts): Amounts {
  const sum = createZeroAmounts();
  for (const item of items) accumulateAmounts(sum, getAmounts(item));
  return sum;
}

/** The sum, or null if any part is unknown. */
export function sumKnownAmounts<Item>(
  items: Iterable<Item>,
  getAmounts: (item: Item) => Amounts | null,
): Amounts | null {
  const sum = createZeroAmounts();
  for (const item of items) {
    const part = getAmounts(item);
    if (!part) return null;
    accumulateAmounts(sum, part);
  }
  return sum;
}

/** Returns how many tasks of `shape` fit in `free`: Infinity for an empty shape, NaN if a required amount is unknown. */
export function countFits(free: Amounts, shape: Amounts): number {
  let count = Number.POSITIVE_INFINITY;
  for (let index = 0; index < shape.length; index++) {
    const required = shape[index] as number;
    if (required > 0) count = Math.min(count, Math.floor(getAmount(free, index) / required));
  }
  return count;
}

/** The largest fraction of `total` that `amounts` takes of any one resource. */
export function getDominantShare(amounts: Amounts, total: Amounts): number {
  return amounts.reduce((share, amount, index) => {
    const totalAmount = getAmount(total, index);
    return totalAmount > 0 && amount > 0 ? Math.max(share, amount / totalAmount) : share;
  }, 0);
}

/** One cluster's resource names. The standard four come first; others are added when first seen. */
export class ResourceNames {
  readonly #indexes: Map<string, number>;

  constructor(names: readonly string[] = ['cpus', 'mem', 'disk', 'gpus']) {
    this.#indexes = new Map(names.map((name, index) => [name, index]));
  }

  get all(): string[] {
    return [...this.#indexes.keys()];
  }

  findIndex(name: string): number | undefined {
    return this.#indexes.get(name);
  }

  register(name: string): number {
    const index = this.#indexes.get(name) ?? this.#indexes.size;
    this.#indexes.set(name, index);
    return index;
  }

  /** Registers the names that are new. */
  toAmounts(resources: Resources): Amounts {
    const amounts = createZeroAmounts();
    for (const [name, value] of Object.entries(resources)) {
      addAmountAt(amounts, this.register(name), value === null ? Number.NaN : toFixedPoint(value));
    }
    return amounts;
  }

  /** CPUs and memory are always named; other resources only where they are not zero. */
  toResources(amounts: Amounts): Resources;
  toResources(amounts: Amounts | null): Resources | null;
  toResources(amounts: Amounts | null): Resources | null {
    return (
      amounts &&
      this.#buildResources((index) =>
        index <= MEM || getAmount(amounts, index) !== 0 ? getAmount(amounts, index) : undefined,
      )
    );
  }

  /** Includes only the resources that have a limit, also where it is zero. */
  toLimitResources(limit: Amounts | null): Resources | null {
    return (
      limit &&
      this.#buildResources((index) => (getLimit(limit, index) === Number.POSITIVE_INFINITY ? undefined : limit[index]))
    );
  }

  #buildResources(getValue: (index: number) => number | undefined): Resources {
    const entries: [string, number | null][] = [];
    for (const [name, index] of this.#indexes) {
      const amount = getValue(index);
      if (amount !== undefined) entries.push([name, Number.isFinite(amount) ? fromFixedPoint(amount) : null]);
    }
    return Object.fromEntries(entries);
  }
}

/** Whether the resource is measured in MiB. */
export const isSizeResource = (name: string): boolean => name === 'mem' || name === 'disk';
