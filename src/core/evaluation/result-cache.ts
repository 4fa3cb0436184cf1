import { LRUCache } from 'lru-cache';
import { getOrCreate } from '../model/lazy.ts';

/** Identifies one kind of cached value. It holds no state: the values are in each `ResultCache`. */
export interface CacheSlot<Value> {
  readonly maxEntries: number;
  /** Never set; it only carries the type of the values. */
  readonly valueType?: Value;
}

/** The intermediate results of one context, which are released with it. */
export class ResultCache {
  readonly #entriesBySlot = new Map<CacheSlot<unknown>, LRUCache<string | object, { value: unknown }>>();

  /** Returns the value of `key` in `slot`, computing it if absent. Object keys are compared by identity. */
  memoize<Value>(slot: CacheSlot<Value>, key: string | object, compute: () => Value): Value {
    const entries = getOrCreate(this.#entriesBySlot, slot, () => new LRUCache({ max: slot.maxEntries }));
    let entry = entries.get(key);
    if (!entry) {
      entry = { value: compute() };
      entries.set(key, entry);
    }
    return entry.value as Value;
  }
}
