import { settings } from './settings.ts';

type Unit = 'ms' | 'kB' | 'MB' | 'x' | 'fps' | 'requests' | 'refreshes';

export interface Target {
  text: string;
  isMetBy(value: number): boolean;
}

const formatValue = (value: number, unit: Unit): string =>
  `${value.toLocaleString('en', { maximumFractionDigits: value < 10 ? 2 : value < 100 ? 1 : 0 })} ${unit}`;

export const createUpperBound = (limit: number): Target => ({ text: `< ${limit}`, isMetBy: (value) => value < limit });
export const createLowerBound = (limit: number): Target => ({
  text: `>= ${limit}`,
  isMetBy: (value) => value >= limit,
});

export const verdictCounts = { pass: 0, MISS: 0, FAILED: 0 };

function printRow(label: string, value: string, target = '', verdict?: keyof typeof verdictCounts): void {
  if (verdict) verdictCounts[verdict]++;
  console.log(`  ${label.padEnd(72)} ${value.padStart(14)}  ${target.padEnd(8)} ${verdict ?? ''}`.trimEnd());
}

export function recordResult(label: string, value: number, unit: Unit, target?: Target): void {
  printRow(label, formatValue(value, unit), target?.text, target && (target.isMetBy(value) ? 'pass' : 'MISS'));
}

/** Records the ratio `nativeUiValue` / `value` against `minRatio`, or only `value` if `nativeUiValue` is null. */
export function recordComparison(
  label: string,
  value: number,
  unit: Unit,
  nativeUiValue: number | null,
  minRatio: number,
): void {
  if (nativeUiValue === null) recordResult(label, value, unit);
  else
    recordResult(
      `${label}: ${formatValue(value, unit)}, better by`,
      nativeUiValue / value,
      'x',
      createLowerBound(minRatio),
    );
}

/** Runs `callback`. An exception is printed as a FAILED row, and the benchmark continues. */
export async function runMeasurement(label: string, callback: () => Promise<void>): Promise<void> {
  try {
    await callback();
  } catch (error) {
    printRow(label, '', '', 'FAILED');
    console.log(`    ${String(error).slice(0, 300).split('\n', 3).join('\n    ')}`);
  }
}

export function getPercentile(samples: readonly number[], fraction: number): number {
  return samples.toSorted((a, b) => a - b)[Math.floor(fraction * samples.length)] ?? Number.NaN;
}

export const getMedian = (samples: readonly number[]): number => getPercentile(samples, 0.5);

/** Returns the median of each sampler. Runs are interleaved, so that load on the machine affects all equally. */
export async function measureInterleaved(
  samplers: Record<string, (runIndex: number) => Promise<number>>,
): Promise<Map<string, number>> {
  const samples = new Map(Object.keys(samplers).map((name): [string, number[]] => [name, []]));
  for (let runIndex = 0; runIndex < settings.runCount; runIndex++) {
    for (const [name, takeSample] of Object.entries(samplers)) {
      await runMeasurement(name, async () => void samples.get(name)?.push(await takeSample(runIndex)));
    }
  }
  return new Map(
    [...samples].filter(([, values]) => values.length > 0).map(([name, values]) => [name, getMedian(values)]),
  );
}
