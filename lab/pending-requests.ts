/** Finds the pending requests that lack room, from the ResourceManager's own data and none of Vacancy's rules. */
import type { Amounts, Scenario } from '../src/core/adapters/yarn/testing/scenario.ts';
import type { Cluster } from './cluster.ts';
import { DOMINANT_CALCULATOR } from './scenarios/builders.ts';

const SCENARIO_RESOURCE_NAMES: Record<string, string> = { vcores: 'cpus', 'memory-mb': 'mem', 'yarn.io/gpu': 'gpus' };

/** An element of an application's `resourceRequests` in /ws/v1/cluster/apps. */
interface ResourceRequestInfo {
  resourceName: string;
  numContainers: number;
  nodeLabelExpression?: string;
  capability: { resourceInformations: { resourceInformation: { name: string; value: number }[] } };
}

interface PendingRequest {
  count: number;
  size: Amounts;
}

async function fetchPendingRequests(resourceManagerUrl: string, partition: string): Promise<PendingRequest[]> {
  const response = await fetch(`${resourceManagerUrl}/ws/v1/cluster/apps?states=ACCEPTED,RUNNING`, {
    headers: { accept: 'application/json' },
  });
  const { apps } = (await response.json()) as { apps: { app: { resourceRequests?: ResourceRequestInfo[] }[] } };
  return apps.app
    .flatMap(({ resourceRequests = [] }) => resourceRequests)
    .filter(({ resourceName, nodeLabelExpression = '' }) => resourceName === '*' && nodeLabelExpression === partition)
    .map(({ numContainers, capability }) => ({
      count: numContainers,
      size: Object.fromEntries(
        capability.resourceInformations.resourceInformation.map(({ name, value }) => [
          SCENARIO_RESOURCE_NAMES[name] ?? name,
          value,
        ]),
      ),
    }));
}

function isMemoryOnly({ scheduler, capacity }: Scenario): boolean {
  return scheduler !== 'fair' && capacity?.['resource-calculator'] !== DOMINANT_CALCULATOR['resource-calculator'];
}

/** Sums the memory of the pending containers in `partition` that fit in the unallocated resources of no node. */
export async function sumUnplaceableMem(cluster: Cluster, partition: string): Promise<number> {
  const unschedulableHosts = cluster.scenario.steps.flatMap((step) => ('node' in step ? [step.node] : []));
  const nodes = Object.entries((await cluster.getInternalState()).nodes)
    .filter(([host, node]) => node.partition === partition && !unschedulableHosts.includes(host))
    .map(([, node]) => node);
  const hasRoom = (size: Amounts): boolean => {
    const resourceNames = isMemoryOnly(cluster.scenario) ? ['mem'] : Object.keys(size);
    return nodes.some(({ total, allocated }) =>
      resourceNames.every((name) => (size[name] ?? 0) <= (total[name] ?? 0) - (allocated[name] ?? 0)),
    );
  };
  return (await fetchPendingRequests(cluster.url, partition))
    .filter(({ size }) => !hasRoom(size))
    .reduce((sum, { count, size }) => sum + count * (size.mem ?? 0), 0);
}
