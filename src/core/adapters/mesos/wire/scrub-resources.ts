/** Allow-lists for the two JSON forms of Mesos resources: the summary and the `*_full` list. */
import {
  createObjectFilter,
  keepItems,
  keepValues,
  mapKeysToFilter,
  type ValueFilter,
} from '../../../model/allow-list.ts';
import { asString, isObject } from '../../../model/json.ts';
import { getOrCreate } from '../../../model/lazy.ts';

const RANGES_PATTERN = /^\[[\d\s,-]*\]$/;
const RANGES_OR_SET_PATTERN = /^(?:\[[\d\s,-]*\]|\{.*\})$/;

/** Replaces a malformed value with null. If it were omitted, the parser would read it as zero and not reject it. */
export const keepOrNull =
  (filter: ValueFilter): ValueFilter =>
  (value) =>
    filter(value) ?? null;

const createSummaryFilter = (stringPattern: RegExp): ValueFilter =>
  keepOrNull(
    keepValues((value, name) => {
      if (typeof value === 'number' || (typeof value === 'string' && stringPattern.test(value))) return value;
      return name === 'cpus' || name === 'mem' ? null : undefined;
    }),
  );

/** Keeps the scalars and ranges of `{ "cpus": 4, "ports": "[1-2]" }`. */
export const filterSummary = createSummaryFilter(RANGES_PATTERN);

/** Also keeps set resources, such as "{sda, sdb}", which the agent's details show. */
export const filterAgentTotal = createSummaryFilter(RANGES_OR_SET_PATTERN);

/** Marathon's `TaskLabels`: ids that mark a reservation as belonging to one resident task. */
const RESIDENT_TASK_LABELS: readonly string[] = ['marathon_framework_id', 'marathon_task_id'];

/**
 * Replaces the label values of one agent with "(hidden N)", numbered per key in order of first occurrence. Labels are
 * part of a reservation's identity, so equal values must stay equal and distinct values distinct. Unlike a hash, N
 * cannot be used to test a guess of the value.
 */
export class LabelRedactor {
  readonly #placeholdersByKey = new Map<string, Map<string, string>>();

  reset(): void {
    if (this.#placeholdersByKey.size > 0) this.#placeholdersByKey.clear();
  }

  readonly filterLabel: ValueFilter = (label) => {
    if (!isObject(label) || typeof label.key !== 'string') return undefined;
    const { key } = label;
    const value = asString(label.value);
    if (!value) return { key };
    return { key, value: RESIDENT_TASK_LABELS.includes(key) ? value : this.#getPlaceholder(key, value) };
  };

  #getPlaceholder(key: string, value: string): string {
    const placeholders = getOrCreate(this.#placeholdersByKey, key, () => new Map<string, string>());
    return getOrCreate(placeholders, value, () => `(hidden ${placeholders.size + 1})`);
  }
}

/** Omits `source.metadata`, which a CSI plugin fills with arbitrary key-value pairs. */
const filterDisk = createObjectFilter('', {
  source: createObjectFilter('type id profile', mapKeysToFilter('mount path', createObjectFilter('root'))),
  persistence: createObjectFilter('id principal'),
});

/** Creates the filter for a `*_full` list. */
export function createResourceListFilter({ filterLabel }: LabelRedactor): ValueFilter {
  const filterReservation = createObjectFilter('type role principal', {
    labels: createObjectFilter('', { labels: keepItems(filterLabel) }),
  });
  return keepItems(
    createObjectFilter('name role', {
      scalar: createObjectFilter('value'),
      ranges: createObjectFilter('', { range: keepItems(createObjectFilter('begin end')) }),
      allocation_info: createObjectFilter('role'),
      reservation: filterReservation,
      reservations: keepItems(filterReservation),
      disk: filterDisk,
      ...mapKeysToFilter('revocable shared', createObjectFilter('')),
    }),
  );
}
