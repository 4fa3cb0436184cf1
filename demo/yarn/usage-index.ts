/** Resource usage per queue, partition and user, and the limits that are computed from it. */

import { getOrCreate } from '../../src/core/model/lazy.ts';
import { getAbsoluteCapacity, type Queue } from './queue-specs.ts';
import {
  addResource,
  countFits,
  createResource,
  type Resource,
  scaleResourceRoundingDown,
  scaleResourceRoundingUp,
  subtractResource,
} from './resources.ts';

/** `used` includes `reserved`. */
type UsageCategory = 'used' | 'reserved' | 'pending' | 'amUsed';

export type Usage = Record<UsageCategory, Resource> & { containerCounts: Record<UsageCategory, number> };

interface Requester {
  leaf: Queue;
  app: { user: string };
}

export class UsageIndex {
  private readonly usages = new Map<string, Usage>();
  readonly getPartitionTotal: (label: string) => Resource;

  constructor(getPartitionTotal: (label: string) => Resource) {
    this.getPartitionTotal = getPartitionTotal;
  }

  getUsage(queue: Queue, label: string, user = ''): Usage {
    return getOrCreate(this.usages, `${queue.path} ${label} ${user}`, () => ({
      used: createResource(),
      reserved: createResource(),
      pending: createResource(),
      amUsed: createResource(),
      containerCounts: { used: 0, reserved: 0, pending: 0, amUsed: 0 },
    }));
  }

  addUsage({ leaf, app }: Requester, label: string, category: UsageCategory, shape: Resource, count: number): void {
    const usages = [this.getUsage(leaf, label, app.user)];
    for (let queue: Queue | undefined = leaf; queue; queue = queue.parent) usages.push(this.getUsage(queue, label));
    for (const usage of usages) {
      addResource(usage[category], shape, count);
      usage.containerCounts[category] += count;
    }
  }

  getGuarantee(queue: Queue, label: string): Resource {
    return scaleResourceRoundingDown(this.getPartitionTotal(label), getAbsoluteCapacity(queue, label, 0));
  }

  getMaximum(queue: Queue, label: string): Resource {
    return scaleResourceRoundingDown(this.getPartitionTotal(label), getAbsoluteCapacity(queue, label, 1));
  }

  getUserLimit(leaf: Queue, label: string): Resource {
    return scaleResourceRoundingUp(scaleResourceRoundingUp(this.getGuarantee(leaf, label), 1), leaf.userLimitFactor);
  }

  getAmLimit(leaf: Queue, label: string): Resource {
    return scaleResourceRoundingUp(this.getGuarantee(leaf, label), leaf.maxAmFraction);
  }

  /** A queue's first AM is activated even if it exceeds the AM resource limit. */
  canActivateAm(leaf: Queue, label: string, amResource: Resource): boolean {
    const { amUsed } = this.getUsage(leaf, label);
    return amUsed.memory === 0 || countFits(subtractResource(this.getAmLimit(leaf, label), amUsed), amResource) > 0;
  }

  /** Counts the additional containers of `shape` that user and queue limits allow, ignoring node capacity. */
  countAllowedContainers({ leaf, app }: Requester, label: string, shape: Resource): number {
    const userHeadroom = subtractResource(this.getUserLimit(leaf, label), this.getUsage(leaf, label, app.user).used);
    // The user limit is checked before each allocation, so a user can exceed it by one container.
    let allowedCount = Object.values(userHeadroom).some((amount) => amount < 0)
      ? 0
      : countFits(userHeadroom, shape) + 1;
    for (let queue: Queue | undefined = leaf; queue; queue = queue.parent) {
      allowedCount = Math.min(
        allowedCount,
        countFits(subtractResource(this.getMaximum(queue, label), this.getUsage(queue, label).used), shape),
      );
    }
    return allowedCount;
  }
}
