import { isSizeResource } from './amounts.ts';
import { InputError } from './errors.ts';

/** Far above any real cluster, and still exact in thousandths. */
const MAX_QUANTITY = 1e12;

const MIB_PER_UNIT = new Map([
  ['', 1],
  ['k', 1 / 1024],
  ['m', 1],
  ['g', 1024],
  ['t', 1024 ** 2],
  ['p', 1024 ** 3],
]);

const QUANTITY_PATTERN = /^\+?(\d[\d,_]*(?:\.\d*)?|\.\d+)(e[+-]?\d{1,2})?\s*([a-z]*)$/;
const GROUPED_DIGITS_PATTERN = /^[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;

/**
 * Parses a typed amount into CPUs, MiB or a count. A bare size is in MiB and every unit is binary, as in both
 * schedulers. An InputError has `field`, and its message starts with `label`.
 */
export function parseQuantity(resource: string, text: string, field = resource, label = field): number {
  const throwInvalid = (remedy: string): never => {
    throw new InputError(`${label}: cannot read "${text.slice(0, 40)}"; ${remedy}.`, field);
  };
  const example = isSizeResource(resource)
    ? 'write a size such as 512 (MiB) or 8GiB'
    : 'write a number such as 2 or 0.5';
  const [, digits, exponent = '', unit = ''] =
    QUANTITY_PATTERN.exec(text.trim().toLowerCase()) ?? throwInvalid(example);
  // "8,192" MiB is unambiguous, but "1,500" CPUs or GiB is one and a half in much of the world.
  const allowsGrouping = isSizeResource(resource) ? /^(m|$)/.test(unit) : resource !== 'cpus';
  if (digits?.includes(',') && !(allowsGrouping && GROUPED_DIGITS_PATTERN.test(digits))) {
    throwInvalid('a comma is ambiguous here, so write decimals with a point and no thousands separator');
  }
  const factor = isSizeResource(resource) ? getSizeFactor(unit) : getCountFactor(resource, unit);
  const value = Number(digits?.replace(/[,_]/g, '') + exponent) * (factor ?? throwInvalid(example));
  return value <= MAX_QUANTITY ? value : throwInvalid('it is larger than any cluster');
}

const getSizeFactor = (unit: string): number | undefined =>
  /^([kmgtp]i?b?)?$/.test(unit) ? MIB_PER_UNIT.get(unit.charAt(0)) : undefined;

function getCountFactor(resource: string, unit: string): number | undefined {
  if (resource === 'cpus' && unit === 'm') return 0.001;
  const unitPattern = resource === 'cpus' ? /^(v?(cpu|core)s?)?$/ : resource === 'gpus' ? /^(gpus?)?$/ : /^$/;
  return unitPattern.test(unit) ? 1 : undefined;
}

/** Formats a size in MiB as a parameter value, in GiB where that is exact. */
export const formatSizeParam = (mib: number): string =>
  mib >= 1024 && mib % 512 === 0 ? `${mib / 1024}GiB` : String(mib);
