import { expect, test } from 'vitest';
import type { Sample } from './sample.ts';
import { TrendStore } from './trend-store.ts';

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;

/** 100 CPUs and 1000 MiB, of which as many CPUs as the minute are allocated; pending is unknown. */
function createTestSample(minute: number, tenants = ['web']): Sample {
  const row = [100_000, 1_000_000, minute * 1000, 0, 500, 0, Number.NaN, Number.NaN];
  return {
    at: minute * MINUTE_MS,
    resources: ['cpus', 'mem'],
    cluster: Float64Array.from(row),
    series: JSON.stringify(tenants.map((name) => `tenant:${name}`)),
    rows: Float64Array.from(tenants.flatMap(() => row)),
  };
}

const listAllocatedCpus = (
  store: TrendStore,
  series: string | null,
  minutes: number,
  points: number,
  nowMinute: number,
) =>
  store
    .getTrend(series, minutes * MINUTE_MS, points, nowMinute * MINUTE_MS)
    .points.map((point) => point.allocated?.cpus ?? null);

test('a point has the figures of its sample, and what was unknown stays unknown', () => {
  const store = new TrendStore(1e6);
  store.addSample(createTestSample(7), 2 * MINUTE_MS);
  expect(store.getTrend('tenant:web', HOUR_MS, 60, 7 * MINUTE_MS).points.at(-1)).toEqual({
    at: 7 * MINUTE_MS,
    total: { cpus: 100, mem: 1000 },
    allocated: { cpus: 7, mem: 0 },
    offerable: { cpus: 0.5, mem: 0 },
    pending: null,
  });
});

test('the time before the start, an outage and an unsampled period are gaps', () => {
  const store = new TrendStore(1e6);
  for (const minute of [2, 3]) store.addSample(createTestSample(minute), MINUTE_MS / 2);
  store.addOutage(4 * MINUTE_MS);
  for (const minute of [6, 9]) store.addSample(createTestSample(minute), MINUTE_MS / 2);
  expect(listAllocatedCpus(store, null, 9, 60, 9)).toEqual([null, null, 2, 3, null, null, 6, null, null, 9]);
});

test('a refresh longer than a step leaves no gap', () => {
  const store = new TrendStore(1e6);
  for (const minute of [0, 5, 10]) store.addSample(createTestSample(minute), 6 * MINUTE_MS);
  expect(listAllocatedCpus(store, null, 10, 60, 10)).toEqual([0, 5, 10]);
});

test('an outage shorter than a step still shows', () => {
  const store = new TrendStore(1e6);
  for (let minute = 0; minute < 30; minute++) store.addSample(createTestSample(minute), 2 * MINUTE_MS);
  store.addOutage(14.5 * MINUTE_MS);
  expect(listAllocatedCpus(store, null, 29, 3, 29)).toEqual([9, null, 19, 29]);
});

test('a tenant is a gap where it did not exist', () => {
  const store = new TrendStore(1e6);
  store.addSample(createTestSample(0, ['web']), MINUTE_MS);
  store.addSample(createTestSample(1, ['batch', 'web']), MINUTE_MS);
  expect(listAllocatedCpus(store, 'tenant:batch', 1, 60, 1)).toEqual([null, 1]);
});

test('a sample is due once a minute, and at once after an outage', () => {
  const store = new TrendStore(1e6);
  store.addSample(createTestSample(0), MINUTE_MS);
  expect([10_000, MINUTE_MS].map((now) => store.isSampleDue(now))).toEqual([false, true]);
  store.addOutage(10_000);
  expect(store.isSampleDue(20_000)).toBe(true);
});

test('many tenants stay within the budget, span the day, and keep the most detail for the last hour', () => {
  const tenants = Array.from({ length: 100 }, (_, index) => `t${index}`);
  const store = new TrendStore(1e6);
  for (let minute = 0; minute <= 1500; minute++) store.addSample(createTestSample(minute, tenants), 2 * MINUTE_MS);
  expect(store.getDetailBytes()).toBeLessThanOrEqual(1e6);
  expect(listAllocatedCpus(store, null, 1440, 1440, 1500)).toEqual(
    Array.from({ length: 1441 }, (_, index) => 60 + index),
  );

  const minutes = listAllocatedCpus(store, 'tenant:t99', 1440, 1440, 1500) as number[];
  expect(minutes).not.toContain(null);
  expect(minutes[0]).toBeLessThan(120);
  expect(minutes.filter((minute) => minute > 1440).length).toBeGreaterThan(25);
});
