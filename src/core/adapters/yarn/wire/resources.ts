import { type Amounts, CPUS, DISK, GPUS, MEM, ResourceNames, toFixedPoint } from '../../../model/amounts.ts';
import { isObject, type JsonObject } from '../../../model/json.ts';
import { getOrCreate } from '../../../model/lazy.ts';
import { isUnlimited, parseNumber, parseRows, parseString } from './values.ts';

const UNIT_FACTORS = new Map([
  ...['p', 'n', 'u', 'm', '', 'k', 'M', 'G', 'T', 'P'].map((unit, index) => [unit, 1000 ** (index - 4)] as const),
  ...['Ki', 'Mi', 'Gi', 'Ti', 'Pi'].map((unit, index) => [unit, 1024 ** (index + 1)] as const),
]);

export const getUnitFactor = (unit: string): number | undefined => UNIT_FACTORS.get(unit);

/** Returns the `resourceInformation` entries other than memory and vcores. */
export const listCustomEntries = (resource: JsonObject): JsonObject[] =>
  parseRows(resource.resourceInformations, 'resourceInformation').filter(
    ({ name }) => name !== 'memory-mb' && name !== 'vcores',
  );

const clampToZero = (amounts: Amounts | null): Amounts | null =>
  amounts?.some((amount) => amount < 0) ? amounts.map((amount) => Math.max(0, amount)) : amounts;

/** Parses the Resource objects of one capture, and registers each resource type that it encounters. */
export class ResourceParser {
  readonly names = new ResourceNames();
  /** The indexes of the cluster's resource types other than memory and vcores. */
  readonly customTypes = new Set<number>();
  readonly #unitFactorsByIndex = new Map<number, number>();

  /** An absent resource type is zero, as is the sentinel -1. */
  parseAmounts(value: unknown): Amounts | null {
    return clampToZero(this.#parseResource(value, 0));
  }

  /** Parses a node's available resources, which are negative if the node is overcommitted. */
  parseSignedAmounts(value: unknown): Amounts | null {
    return this.#parseResource(value, 0);
  }

  /** An absent resource type is unlimited. */
  parseLimit(value: unknown): Amounts | null {
    return clampToZero(this.#parseResource(value, Number.POSITIVE_INFINITY));
  }

  /** Parses amounts that are reported as separate fields. Releases before 2.5 report no vcores. */
  parseSeparateFields(memory: unknown, vcores: unknown, gpus?: unknown): Amounts | null {
    return this.parseAmounts({ memory, vCores: vcores, GPUs: gpus });
  }

  getResourceIndex(yarnName: string): number {
    if (yarnName === 'memory-mb') return MEM;
    if (yarnName === 'vcores') return CPUS;
    if (yarnName === 'yarn.io/gpu') return GPUS;
    // A custom type must not be mistaken for the standard resource of the same name.
    return this.names.register(yarnName === 'cpus' || yarnName === 'mem' ? `custom/${yarnName}` : yarnName);
  }

  #parseResource(value: unknown, defaultAmount: number): Amounts | null {
    if (!isObject(value)) return null;
    const memory = parseNumber(value.memory);
    if (memory === null) return null;
    const toAmount = (quantity: number): number => (isUnlimited(quantity) ? defaultAmount : toFixedPoint(quantity));
    // Before 2.9 a request's capability has the key `virtualCores`.
    const vcores = parseNumber(value.vCores ?? value.virtualCores);
    const amounts = [vcores === null ? defaultAmount || Number.NaN : toAmount(vcores), toAmount(memory)];
    amounts[DISK] = amounts[GPUS] = defaultAmount;
    const setCustomAmount = (index: number, amount: number): void => {
      this.customTypes.add(index);
      while (amounts.length < index) amounts.push(defaultAmount);
      amounts[index] = amount;
    };
    const vendorGpus = parseNumber(value.GPUs);
    if (vendorGpus !== null) setCustomAmount(GPUS, toAmount(vendorGpus));
    for (const custom of listCustomEntries(value)) {
      const name = parseString(custom.name);
      const quantity = parseNumber(custom.value);
      if (!name || quantity === null) continue;
      const index = this.getResourceIndex(name);
      // Each type is displayed in the unit of its first occurrence, which is its declared unit.
      const factor = getUnitFactor(parseString(custom.units) ?? '') ?? 1;
      const scale = factor / getOrCreate(this.#unitFactorsByIndex, index, () => factor);
      setCustomAmount(index, toAmount(isUnlimited(quantity) ? quantity : quantity * scale));
    }
    return amounts;
  }
}
