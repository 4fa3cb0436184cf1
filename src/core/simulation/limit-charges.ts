import {
  type Amounts,
  addAmounts,
  getAmount,
  getLimit,
  minAmounts,
  NO_AMOUNTS,
  subtractAmounts,
} from '../model/amounts.ts';
import type { ResourceLimit } from '../model/policy.ts';

/** What the rescheduled tasks have been charged: each tenant against its own limits, and all against the shared part. */
export class LimitCharges {
  /** By partition and tenant. */
  readonly #tenantCharges = new Map<string, Amounts>();
  /** By partition. */
  readonly #sharedCharges = new Map<string, Amounts>();

  /** Returns the first of `limits` that `taskCharge` would exceed, or undefined. */
  findExceededLimit(tenant: string, limits: readonly ResourceLimit[], taskCharge: Amounts): ResourceLimit | undefined {
    return limits.find(({ partition, remaining, sharedRemaining }) => {
      const tenantCharge = addAmounts(this.#tenantCharges.get(`${partition} ${tenant}`) ?? NO_AMOUNTS, taskCharge);
      const sharedCharge = this.#sharedCharges.get(partition) ?? NO_AMOUNTS;
      return taskCharge.some((amount, index) => {
        const limit = getLimit(remaining, index);
        if (amount === 0 || limit === Number.POSITIVE_INFINITY) return false;
        if (!sharedRemaining) return getAmount(tenantCharge, index) > limit;
        const sharedLimit = getAmount(sharedRemaining, index);
        const sharedTaskCharge = Math.min(amount, getAmount(tenantCharge, index) - (limit - sharedLimit));
        return sharedTaskCharge > 0 && sharedTaskCharge + getAmount(sharedCharge, index) > sharedLimit;
      });
    });
  }

  addCharge(tenant: string, partition: string, limits: readonly ResourceLimit[], taskCharge: Amounts): void {
    const tenantCharge = addAmounts(this.#tenantCharges.get(`${partition} ${tenant}`) ?? NO_AMOUNTS, taskCharge);
    this.#tenantCharges.set(`${partition} ${tenant}`, tenantCharge);
    for (const { remaining, sharedRemaining } of limits) {
      if (!sharedRemaining) continue;
      const sharedTaskCharge = minAmounts(
        taskCharge,
        subtractAmounts(tenantCharge, subtractAmounts(remaining, sharedRemaining)),
      );
      this.#sharedCharges.set(
        partition,
        addAmounts(this.#sharedCharges.get(partition) ?? NO_AMOUNTS, sharedTaskCharge),
      );
    }
  }
}
