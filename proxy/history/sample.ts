import { type Amounts, getAmount } from '../../src/core/model/amounts.ts';
import type { Cluster } from '../../src/core/model/cluster.ts';

export const SAMPLE_FIELDS = ['total', 'allocated', 'offerable', 'pending'] as const;

/** A cluster's totals at one time. A row has each of SAMPLE_FIELDS for each resource, in thousandths; NaN is unknown. */
export interface Sample {
  at: number;
  resources: string[];
  cluster: Float64Array;
  /** The JSON list of the series in `rows`: one string, so that equal lists can share their memory. */
  series: string;
  rows: Float64Array;
}

export const getSeriesKey = (kind: 'tenant' | 'partition', name: string): string => `${kind}:${name}`;

/** The four standard resources and the first four custom ones. */
const MAX_RESOURCE_COUNT = 8;

type Row = Record<(typeof SAMPLE_FIELDS)[number], Amounts | null>;

export function createSample(cluster: Cluster, time: number): Sample {
  const resources = cluster.resourceNames.all.slice(0, MAX_RESOURCE_COUNT);
  const flattenRows = (rows: readonly Row[]): Float64Array => {
    const values = new Float64Array(rows.length * SAMPLE_FIELDS.length * resources.length);
    let offset = 0;
    for (const row of rows) {
      for (const field of SAMPLE_FIELDS) {
        const amounts = row[field];
        for (let index = 0; index < resources.length; index++)
          values[offset++] = amounts ? getAmount(amounts, index) : Number.NaN;
      }
    }
    return values;
  };
  const tenants = cluster.tenants.map(({ withDescendants: { allocated, pending }, offerable }) => {
    return { total: null, allocated, offerable, pending };
  });
  const series = [
    ...cluster.tenants.map(({ name }) => getSeriesKey('tenant', name)),
    ...cluster.partitions.map(({ name }) => getSeriesKey('partition', name)),
  ];
  return {
    at: time,
    resources,
    cluster: flattenRows([cluster.totals]),
    series: JSON.stringify(series),
    rows: flattenRows([...tenants, ...cluster.partitions]),
  };
}
