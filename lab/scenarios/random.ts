import * as fc from 'fast-check';
import type { Amounts, Probe, Properties, Scenario, Step } from '../../src/core/adapters/yarn/testing/scenario.ts';
import {
  buildAmounts,
  buildLabelProperties,
  buildQueueProperties,
  DOMINANT_CALCULATOR,
  GPU_RESOURCE_TYPE,
  LARGE_MAXIMUM_ALLOCATION,
  NO_AM_LIMIT,
} from './builders.ts';

const USERS = ['ana', 'ben', 'cy'];
const PROBE_COUNT = 6;

/** Returns one of its arguments, pseudo-randomly. */
type RandomChooser = <Option>(...options: Option[]) => Option;

async function createRandomChooser(seed: number): Promise<RandomChooser> {
  const randomNumbers = await fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 1000 });
  return <Option>(...options: Option[]): Option => options[(randomNumbers.pop() as number) % options.length] as Option;
}

function createArray<Item>(count: number, createItem: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => createItem(index));
}

/** Each queue's share of its parent in percent, by path: a flat tree or a nested one. */
function generateQueueShares(chooseOne: RandomChooser): Record<string, number> {
  const firstPercent = chooseOne(10, 25, 40, 50);
  const nestedPercent = chooseOne(20, 50, 70);
  const flat = { 'root.a': firstPercent, 'root.b': 100 - firstPercent };
  return chooseOne<Record<string, number>>(flat, {
    ...flat,
    'root.b.x': nestedPercent,
    'root.b.y': 100 - nestedPercent,
  });
}

function generateCapacityProperties(
  chooseOne: RandomChooser,
  shares: Record<string, number>,
  labels: string[],
): Properties {
  const isWeighted = chooseOne(false, false, true);
  const formatCapacity = (percent: number): string => `${percent}${isWeighted ? 'w' : ''}`;
  const chooseMaximum = (percent: number): number => Math.min(100, percent + chooseOne(0, 15, 30, 100, 100));
  const propertiesByPath: Record<string, Properties> = {
    root: Object.assign({}, ...labels.map((label) => buildLabelProperties(label, 100))),
  };
  for (const [path, percent] of Object.entries(shares)) {
    propertiesByPath[path] = Object.assign(
      {
        capacity: formatCapacity(percent),
        'maximum-capacity': chooseMaximum(percent),
        'user-limit-factor': chooseOne(1, 1, 0.5, 1.5, 3, -1),
        'minimum-user-limit-percent': chooseOne(100, 100, 50, 25),
      },
      ...labels.map((label) => buildLabelProperties(label, formatCapacity(percent), chooseMaximum(percent))),
    );
  }
  return { ...NO_AM_LIMIT, ...buildQueueProperties(propertiesByPath) };
}

function generateFairQueuesXml(chooseOne: RandomChooser, paths: string[], parent = 'root'): string {
  const children = paths.filter((path) => path.slice(0, path.lastIndexOf('.')) === parent);
  return children
    .map((path) => {
      const maximum = chooseOne(
        '',
        `${chooseOne(30, 50, 75)}%`,
        `memory-mb=${chooseOne(20, 48, 90) * 1024}, vcores=${chooseOne(10, 24, 60)}`,
      );
      const maximumXml = maximum && `<maxResources>${maximum}</maxResources>`;
      return `<queue name="${path.slice(parent.length + 1)}">${maximumXml}${generateFairQueuesXml(chooseOne, paths, path)}</queue>`;
    })
    .join('');
}

/** Generates nodes, queues, applications and probes, deterministically from `seed`. */
export async function generateRandomScenario(seed: number): Promise<Scenario> {
  const chooseOne = await createRandomChooser(seed);
  const scheduler = chooseOne<Scenario['scheduler']>('capacity', 'capacity', 'capacity', 'fair');
  const isDominant = chooseOne(true, false);
  const hasGpus = isDominant && chooseOne(true, false);
  const labels = scheduler === 'fair' ? [] : chooseOne([], ['red'], ['red', 'blue']);
  const shares = generateQueueShares(chooseOne);
  const paths = Object.keys(shares);
  const leaves = paths.filter((path) => !paths.some((other) => other.startsWith(`${path}.`)));
  const chooseShape = (): Amounts => ({
    cpus: chooseOne(1, 1, 2, 3, 4),
    mem: chooseOne(700, 1024, 2048, 2500, 4096, 6000, 8192),
    ...(hasGpus && chooseOne<Amounts>({}, {}, { gpus: 1 })),
  });
  const choosePartition = (): string | undefined => chooseOne(undefined, ...labels);
  const nodes = ['plain', 'mixed', ...labels].map((name) => ({
    nodes: name,
    count: chooseOne(2, 2, 3, 4),
    size: buildAmounts(
      chooseOne(8, 12, 16, 32),
      chooseOne(16, 24, 30, 64),
      hasGpus ? { gpus: chooseOne(0, 2, 4) } : {},
    ),
    label: labels.includes(name) ? name : undefined,
    rack: chooseOne('/r1', '/r2'),
  }));
  const apps = createArray(chooseOne(1, 2, 3, 4), (index) => ({
    app: `job-${index + 1}`,
    queue: chooseOne(...leaves),
    user: chooseOne(...USERS),
    master: buildAmounts(1, chooseOne(1, 2)),
    asks: [{ count: chooseOne(1, 2, 3, 5, 8), shape: chooseShape(), label: choosePartition() }],
  }));
  const nodeFailures = chooseOne<Step[]>(
    [],
    [],
    [{ node: 'mixed-2', becomes: 'decommissioning' }],
    [{ node: 'mixed-2', becomes: 'unhealthy', report: 'Disks failed' }],
  );
  return {
    name: `random-${seed}`,
    about: 'A seeded random cluster.',
    scheduler,
    site: { ...LARGE_MAXIMUM_ALLOCATION, 'yarn.scheduler.minimum-allocation-mb': chooseOne(512, 1024, 1024, 2048) },
    ...(hasGpus && { resourceTypes: GPU_RESOURCE_TYPE }),
    ...(scheduler === 'fair'
      ? { allocations: `<queueMaxAMShareDefault>-1</queueMaxAMShareDefault>${generateFairQueuesXml(chooseOne, paths)}` }
      : {
          capacity: {
            ...(isDominant && DOMINANT_CALCULATOR),
            ...generateCapacityProperties(chooseOne, shares, labels),
          },
        }),
    ...(labels.length > 0 && {
      labels: Object.fromEntries(
        labels.map((label) => [label, chooseOne<'exclusive' | 'shared'>('exclusive', 'shared')]),
      ),
    }),
    steps: [...nodes, ...apps, ...nodeFailures],
    probes: createArray(
      PROBE_COUNT,
      (): Probe => ({
        queue: chooseOne(...leaves),
        partition: choosePartition(),
        user: chooseOne(undefined, undefined, ...USERS),
        shape: chooseShape(),
      }),
    ),
  };
}

/** The same cluster with ten times the demand, so that most of it is pending. */
export async function generateOverloadedScenario(seed: number): Promise<Scenario> {
  const scenario = await generateRandomScenario(seed);
  const steps = scenario.steps.map((step) =>
    'app' in step ? { ...step, asks: step.asks?.map((request) => ({ ...request, count: request.count * 10 })) } : step,
  );
  return { ...scenario, name: `busy-${seed}`, about: 'A seeded random cluster with more demand than capacity.', steps };
}

/** The seeds of the live tests, which no recording uses. `LAB_SEEDS=200-260` selects another range. */
export function listSeeds(): number[] {
  const [first = 0, last = first] = (process.env.LAB_SEEDS ?? '101-106').split('-').map(Number);
  return createArray(last - first + 1, (index) => first + index);
}
