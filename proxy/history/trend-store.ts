import type { Trend, TrendPoint } from '../../src/core/api/status.ts';
import { ResourceNames } from '../../src/core/model/amounts.ts';
import { SAMPLE_FIELDS, type Sample } from './sample.ts';

const MINUTE_MS = 60_000;
export const TREND_RETENTION_MS = 24 * 60 * MINUTE_MS;
/** A little under a minute, so that polls a minute apart are all sampled. */
const SAMPLE_INTERVAL_MS = 57_000;

interface SeriesIndex {
  json: string;
  rowIndexes: Map<string, number>;
}

interface TrendEntry {
  at: number;
  /** With no later entry for this long, the time that follows is a gap. */
  validForMs: number;
  /** Null in an outage. */
  totals: Pick<Sample, 'resources' | 'cluster'> | null;
  /** Null in an outage, and after downsampling. */
  detail: { seriesIndex: SeriesIndex; rows: Float64Array } | null;
}

/**
 * A day of one cluster's totals, once a minute. Those of tenants and partitions share `budgetBytes`; beyond it,
 * they are downsampled, the oldest most.
 */
export class TrendStore {
  #entries: TrendEntry[] = [];
  #lastOutageAt = Number.NEGATIVE_INFINITY;

  private readonly budgetBytes: number;

  constructor(budgetBytes: number) {
    this.budgetBytes = budgetBytes;
  }

  isSampleDue(now: number): boolean {
    const last = this.#entries.at(-1);
    return !last?.totals || now - last.at >= SAMPLE_INTERVAL_MS;
  }

  /** A sample may be older than those that came before it. */
  addSample({ at, resources, cluster, series, rows }: Sample, validForMs: number): void {
    const seriesIndex = this.#entries.findLast((entry) => entry.detail?.seriesIndex.json === series)?.detail
      ?.seriesIndex ?? {
      json: series,
      rowIndexes: new Map((JSON.parse(series) as string[]).map((key, rowIndex) => [key, rowIndex])),
    };
    this.#insertEntry({ at, validForMs, totals: { resources, cluster }, detail: { seriesIndex, rows } });
    while (this.getDetailBytes() > this.budgetBytes && this.#dropOneDetail());
  }

  addOutage(at: number): void {
    if (at - this.#lastOutageAt < SAMPLE_INTERVAL_MS) return;
    this.#lastOutageAt = at;
    this.#insertEntry({ at, validForMs: 0, totals: null, detail: null });
  }

  /** The last sample of each step, and a null point for each outage or unsampled step. `series` null is the cluster. */
  getTrend(series: string | null, rangeMs: number, pointCount: number, now: number): Trend {
    const stepMs = Math.max(MINUTE_MS, Math.ceil(rangeMs / pointCount / MINUTE_MS) * MINUTE_MS);
    const startTime = now - rangeMs;
    const entriesInRange = this.#entries.filter(({ at }) => at >= startTime);
    const steps = Map.groupBy(entriesInRange, ({ at }) => Math.floor(at / stepMs));
    const result: TrendPoint[] = [];
    let previous = this.#entries.findLast(({ at }) => at < startTime);
    for (let step = Math.floor(startTime / stepMs); step * stepMs <= now; step++) {
      const entries = steps.get(step) ?? [];
      const start = Math.max(startTime, step * stepMs);
      if (entries.length === 0 && !(previous && start <= previous.at + previous.validForMs))
        result.push(createGapPoint(start));
      const sample = entries.findLast((entry) => (series === null ? entry.totals : entry.detail));
      const outage = entries.findLast((entry) => !entry.totals);
      for (const entry of entries) if (entry === sample || entry === outage) result.push(toTrendPoint(entry, series));
      previous = entries.at(-1) ?? previous;
    }
    return { stepMs, points: result };
  }

  getDetailBytes(): number {
    const details = this.#entries.flatMap(({ detail }) => detail ?? []);
    // A `SeriesIndex` stores each key in `json` and in `rowIndexes`.
    const seriesIndexSizes = [...new Set(details.map(({ seriesIndex }) => seriesIndex))].map(
      (seriesIndex) => 2 * seriesIndex.json.length + 64 * seriesIndex.rowIndexes.size,
    );
    return [...seriesIndexSizes, ...details.map(({ rows }) => rows.byteLength)].reduce((sum, bytes) => sum + bytes, 0);
  }

  #insertEntry(entry: TrendEntry): void {
    this.#entries.splice(this.#entries.findLastIndex(({ at }) => at <= entry.at) + 1, 0, entry);
    const newest = (this.#entries.at(-1) as TrendEntry).at;
    this.#entries = this.#entries.filter(({ at }) => newest - at <= TREND_RETENTION_MS);
  }

  /** Drops the detail whose removal leaves the smallest gap relative to its age. The oldest and the newest stay. */
  #dropOneDetail(): boolean {
    const detailedEntries = this.#entries.filter((entry) => entry.detail);
    let candidate: { entry: TrendEntry; gapCost: number } | undefined;
    for (let index = 1; index < detailedEntries.length - 1; index++) {
      const [before, entry, after] = detailedEntries.slice(index - 1, index + 2) as [
        TrendEntry,
        TrendEntry,
        TrendEntry,
      ];
      const gapCost = (after.at - before.at) / ((detailedEntries.at(-1) as TrendEntry).at - entry.at + 30 * MINUTE_MS);
      if (!candidate || gapCost < candidate.gapCost) candidate = { entry, gapCost };
    }
    if (candidate) candidate.entry.detail = null;
    return candidate !== undefined;
  }
}

const createGapPoint = (at: number): TrendPoint => ({
  at,
  total: null,
  allocated: null,
  offerable: null,
  pending: null,
});

function toTrendPoint({ at, totals, detail }: TrendEntry, series: string | null): TrendPoint {
  const point = createGapPoint(at);
  const rowIndex = series === null ? 0 : detail?.seriesIndex.rowIndexes.get(series);
  const values = series === null ? totals?.cluster : detail?.rows;
  if (!totals || !values || rowIndex === undefined) return point;
  const names = new ResourceNames(totals.resources);
  const width = totals.resources.length;
  SAMPLE_FIELDS.forEach((field, index) => {
    const start = (rowIndex * SAMPLE_FIELDS.length + index) * width;
    const amounts = [...values.subarray(start, start + width)];
    point[field] = amounts.every(Number.isNaN) ? null : names.toResources(amounts);
  });
  return point;
}
