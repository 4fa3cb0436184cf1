import { isSizeResource, type Resources } from '../../src/core/model/amounts.ts';
import type { AccountLine } from '../../src/core/queries/shared/account-lines.ts';
import type { Family, Series } from './families.ts';

const BYTES_PER_MIB = 2 ** 20;
/** These account lines are not idle, or exist only for a task shape. */
const EXCLUDED_REASONS = ['allocated', 'held', 'constraint', 'fragmented'];

type Labels = Series[1];

/** Accumulates series. An unknown value adds none. */
export class SeriesList {
  readonly items: Series[] = [];
  readonly #resourceNames: readonly string[];

  constructor(resourceNames: readonly string[]) {
    this.#resourceNames = resourceNames;
  }

  addValue(family: Family, labels: Labels, value: number | null): void {
    if (value !== null) this.items.push([family, labels, value]);
  }

  /** Adds one series per resource. A missing resource is zero, except in `tenant_limit`, where it is unlimited. */
  addAmounts(labels: Labels, amountsByFamily: Partial<Record<Family, Resources | null>>): void {
    for (const [family, resourceAmounts] of Object.entries(amountsByFamily) as [Family, Resources | null][]) {
      if (!resourceAmounts) continue;
      for (const resource of this.#resourceNames) {
        const value = Object.hasOwn(resourceAmounts, resource)
          ? resourceAmounts[resource]
          : family === 'tenant_limit'
            ? null
            : 0;
        if (typeof value !== 'number') continue;
        const isSize = isSizeResource(resource);
        const unit = isSize ? 'byte' : resource === 'cpus' ? 'core' : 'item';
        this.addValue(family, { ...labels, resource, unit }, isSize ? Math.round(value * BYTES_PER_MIB) : value);
      }
    }
  }

  addAccount(family: Family, labels: Labels, lines: AccountLine[] | null): void {
    for (const { reason, amount } of lines ?? []) {
      if (!EXCLUDED_REASONS.includes(reason)) this.addAmounts({ ...labels, reason }, { [family]: amount });
    }
  }
}
