import type { Resources } from '../model/amounts.ts';
import { isSizeResource } from '../model/amounts.ts';
import { DEFAULT_PARTITION_ALIAS } from '../model/filter-term.ts';
import { formatList } from '../model/list.ts';
import type { PluralForms, Terminology } from './terminology.ts';

/** Free amounts round down and shortfalls up, so that a value never overstates what is free. */
export type Rounding = 'down' | 'up' | 'nearest';

export const UNKNOWN_TEXT = 'unknown';

const NUMBER_FORMAT = new Intl.NumberFormat('en-US', { maximumFractionDigits: 3 });
const ROUNDING_FUNCTIONS = { down: Math.floor, up: Math.ceil, nearest: Math.round };
const SIZE_UNITS = ['MiB', 'GiB', 'TiB', 'PiB'];

/** Most values are small integers, and Intl is slow. */
export const formatNumber = (value: number): string =>
  Number.isInteger(value) && Math.abs(value) < 1000 ? String(value) : NUMBER_FORMAT.format(value + 0);

export const formatCount = (count: number, [singular, plural]: PluralForms): string =>
  `${formatNumber(count)} ${count === 1 ? singular : plural}`;

export const capitalizeText = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const formatPartitionName = (name: string): string => (name === '' ? DEFAULT_PARTITION_ALIAS : name);

export function formatResourceName(resource: string, terminology: Pick<Terminology, 'cpu'>): string {
  if (resource === 'cpus') return capitalizeText(terminology.cpu[1]);
  if (resource === 'mem') return 'Memory';
  if (resource === 'disk') return 'Disk';
  return resource === 'gpus' ? 'GPUs' : resource;
}

/** Returns the number and the unit separately, for layouts that style them differently. */
export function formatAmountParts(
  resource: string,
  value: number,
  terminology: Pick<Terminology, 'cpu'>,
  rounding: Rounding = 'nearest',
): [number: string, unit: string] {
  if (!isSizeResource(resource)) {
    const noun: PluralForms =
      resource === 'cpus' ? terminology.cpu : resource === 'gpus' ? ['GPU', 'GPUs'] : [resource, resource];
    return [formatNumber(value), noun[value === 1 ? 0 : 1]];
  }
  // Small sizes stay in MiB, as they were configured, unless they are a round number of GiB.
  let unitIndex = value >= 10_000 || (value >= 1024 && value % 512 === 0) ? 1 : 0;
  while (unitIndex > 0 && unitIndex < SIZE_UNITS.length - 1 && value / 1024 ** unitIndex >= 10_000) unitIndex++;
  const scaled = value / 1024 ** unitIndex;
  const precision = unitIndex === 0 ? 1000 : scaled < 1000 ? 10 : 1;
  const digits = unitIndex === 0 ? Math.round(scaled * precision) : ROUNDING_FUNCTIONS[rounding](scaled * precision);
  return [formatNumber(digits / precision), SIZE_UNITS[unitIndex] as string];
}

/** "8 GiB", "0.5 CPUs", or "unknown" for null. A missing amount is zero. */
export function formatAmount(
  resource: string,
  value: number | null | undefined,
  terminology: Pick<Terminology, 'cpu'>,
  rounding?: Rounding,
): string {
  return value === null ? UNKNOWN_TEXT : formatAmountParts(resource, value ?? 0, terminology, rounding).join(' ');
}

/** "1 CPU and 8 GiB"; zero and unknown amounts are left out. */
export function formatResources(
  resources: Resources | null,
  terminology: Pick<Terminology, 'cpu'>,
  rounding?: Rounding,
): string {
  if (!resources) return UNKNOWN_TEXT;
  const parts = Object.entries(resources)
    .filter(([, value]) => value)
    .map(([name, value]) => formatAmount(name, value, terminology, rounding) + (name === 'disk' ? ' of disk' : ''));
  if (parts.length > 0) return formatList(parts, parts.length);
  return Object.values(resources).includes(null) ? UNKNOWN_TEXT : 'nothing';
}

/** CPUs and memory alone, which headlines always show side by side. */
export function formatCpuAndMemory(
  resources: Resources | null,
  terminology: Pick<Terminology, 'cpu'>,
  rounding?: Rounding,
): string {
  if (!resources) return UNKNOWN_TEXT;
  const knownNames = ['cpus', 'mem'].filter((name) => resources[name] !== null);
  return knownNames.length === 0
    ? UNKNOWN_TEXT
    : formatList(knownNames.map((name) => formatAmount(name, resources[name], terminology, rounding)));
}

/** Rounded down to one unit: "40 s", "10 min", "3 h", "2 days". */
export function formatDuration(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  if (seconds < 90) return `${seconds} s`;
  if (seconds < 2 * 3600) return `${Math.floor(seconds / 60)} min`;
  return seconds < 48 * 3600 ? `${Math.floor(seconds / 3600)} h` : `${Math.floor(seconds / 86_400)} days`;
}

/** Lowers the first letter, unless it starts an abbreviation such as "CPUs". */
export const uncapitalizeText = (text: string): string =>
  /^[A-Z][a-z]/.test(text) ? text.charAt(0).toLowerCase() + text.slice(1) : text;
