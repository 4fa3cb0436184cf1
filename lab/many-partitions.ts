import type { Amounts, Scenario } from '../src/core/adapters/yarn/testing/scenario.ts';
import { Cluster, expandNodeGroup } from './cluster.ts';
import {
  buildAmounts,
  buildApplication,
  buildLabelProperties,
  LARGE_MAXIMUM_ALLOCATION,
  prefixKeys,
  SINGLE_QUEUE,
} from './scenarios/builders.ts';

const QUEUE = 'root.default';
/** An iteration is 10,000 heartbeats and no locality delay applies, so two without a change suffice. */
const STABLE_ITERATIONS = 2;

export function formatPartitionName(index: number): string {
  return `p${String(index).padStart(5, '0')}`;
}

function getNodeSize(index: number): Amounts {
  return buildAmounts(8 + (index % 3) * 8, 16 + (index % 4) * 16);
}

/**
 * Registers `count` nodes, each in a partition of its own that one queue may fill. An application requests
 * containers in every 100th partition, and more than fit in every 1,000th.
 */
export async function startManyPartitions(count: number): Promise<Cluster> {
  const labels = Array.from({ length: count }, (_, index) => formatPartitionName(index));
  const scenario: Scenario = {
    name: 'many-partitions',
    about: `${count} nodes, each in its own partition.`,
    scheduler: 'capacity',
    site: LARGE_MAXIMUM_ALLOCATION,
    capacity: SINGLE_QUEUE,
    labels: Object.fromEntries(labels.map((label) => [label, 'exclusive'])),
    steps: [],
  };
  const cluster = await Cluster.start(scenario, { stableIterations: STABLE_ITERATIONS });
  await cluster.stopOnError(async () => {
    await cluster.registerNodes(
      labels.flatMap((label, index) => expandNodeGroup({ nodes: label, count: 1, size: getNodeSize(index), label })),
    );
    // Capacities are configured after registration: otherwise each registration would recompute every partition.
    const capacityProperties = labels.flatMap((label) =>
      ['root', QUEUE].flatMap((queue) => Object.entries(prefixKeys(queue, buildLabelProperties(label, 100)))),
    );
    await cluster.applyStep({ reconfigure: Object.fromEntries(capacityProperties) });
    const asks = labels.flatMap((label, index) =>
      index % 100 === 0 ? [{ label, shape: buildAmounts(1, 4), count: index % 1000 === 0 ? 7 : 2 }] : [],
    );
    await cluster.applyStep({ ...buildApplication('spread', QUEUE, 'ana', 0, {}), master: undefined, asks });
  });
  return cluster;
}
