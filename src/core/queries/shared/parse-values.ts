/** Parsers for the value of one parameter. Each throws an InputError whose `field` is the parameter's name. */
import { formatNumber } from '../../messages/format.ts';
import { InputError } from '../../model/errors.ts';
import type { Params } from '../../model/link.ts';
import { parseQuantity } from '../../model/quantity.ts';

const MAX_LIST_LENGTH = 100;

/** Returns null for a value that is absent or blank. */
export const trimValue = (value: string | undefined): string | null => value?.trim() || null;

export function parseList(params: Params, name: string): string[] {
  const items = (params[name] ?? '').split(/[,;]/).flatMap((item) => trimValue(item) ?? []);
  if (items.length > MAX_LIST_LENGTH) throw new InputError(`${name}: give at most ${MAX_LIST_LENGTH} values.`, name);
  return items;
}

export function parseInteger(name: string, text: string, min: number, max: number): number {
  const value = parseQuantity('count', text, name);
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  const range = `from ${min} to ${formatNumber(max)}`;
  throw new InputError(`${name}: write a whole number ${range}, not "${text.slice(0, 40)}".`, name);
}

/** An empty value is true, as for a flag. */
export function parseSwitch(params: Params, name: string): boolean {
  const value = params[name]?.trim().toLowerCase();
  if (value === undefined || /^(false|0|no|off)$/.test(value)) return false;
  if (/^(true|1|yes|on|)$/.test(value)) return true;
  throw new InputError(`${name}: write true or false, not "${value.slice(0, 40)}".`, name);
}
