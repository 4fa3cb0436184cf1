import { describe, expect, test } from 'vitest';
import { createDemoClusters } from '../index.ts';

const NOW = Date.UTC(2026, 2, 3, 14);
const HOUR_MS = 3_600_000;

const sumBy = (items, getValue) => items.reduce((total, item) => total + (getValue(item) ?? 0), 0);
const getLabel = (node) => node.nodeLabels?.[0] ?? '';
const getUsage = (resources, label) => resources.resourceUsagesByPartition.find((item) => item.partitionName === label);
const getCapacity = (queue, label) =>
  queue.capacities.queueCapacitiesByPartition.find((item) => item.partitionName === label);
const listChildren = (queue) => queue.queues?.queue ?? [];
const listDescendants = (queue) => listChildren(queue).flatMap((child) => [child, ...listDescendants(child)]);
const isOverLimit = (used, requested, limit) =>
  used.memory + requested.memory > limit.memory || used.vCores + requested.vCores > limit.vCores;

function readCluster(options, now) {
  const getJson = (endpoint) =>
    JSON.parse(createDemoClusters(options)[1].getResponse(`/ws/v1/cluster/${endpoint}`, undefined, now));
  const root = getJson('scheduler').scheduler.schedulerInfo;
  return {
    root,
    queues: listDescendants(root),
    nodes: getJson('nodes?states=RUNNING').nodes.node,
    apps: getJson('apps?states=ACCEPTED,RUNNING').apps.app,
    metrics: getJson('metrics').clusterMetrics,
    labels: ['', ...getJson('get-node-labels').nodeLabelInfo.map((label) => label.name)],
  };
}

/** Returns the first rule that blocks the application's request, derived only from the responses. */
function findPendingCause(app, { nodes, queues }) {
  const { capability: shape, nodeLabelExpression: label } = app.resourceRequests[0];
  const partitionNodes = nodes.filter((node) => getLabel(node) === label);
  const leaf = queues.find((queue) => queue.queuePath === app.queue);
  const { used, amUsed, amLimit } = getUsage(leaf.resources, label);
  if (partitionNodes.length === 0) return 'no node';
  if (app.diagnostics.includes('not yet activated')) return isOverLimit(amUsed, shape, amLimit) ? 'AM limit' : null;
  if (partitionNodes.every((node) => node.availMemoryMB < shape.memory || node.availableVirtualCores < shape.vCores))
    return 'full';
  if (isOverLimit(used, shape, getCapacity(leaf, label).effectiveMaxResource)) return 'queue maximum';
  const user = leaf.users.user.find(({ username }) => username === app.user);
  const limit = getCapacity(leaf, label).effectiveMinResource.memory * leaf.userLimitFactor;
  return getUsage(user.resources, label).used.memory > limit ? 'user limit' : null;
}

describe.each([
  [{}, 0],
  [{ seed: 5 }, 9],
  [{ nodes: 1 }, 2],
  [{ nodes: 37 }, 17],
  [{ nodes: 1000 }, 5],
  [{ nodes: 300, partitions: 250, queues: 40, waitingApps: 100 }, 13],
])('%j after %i hours', (options, hours) => {
  const cluster = readCluster(options, NOW + hours * HOUR_MS);
  const { root, queues, nodes, apps, metrics, labels } = cluster;
  const sumQueueMemory = (queueList, label, category) =>
    sumBy(queueList, (queue) => getUsage(queue.resources, label)?.[category].memory);

  test('nodes, queues and applications agree in every partition', () => {
    for (const label of labels) {
      const partitionNodes = nodes.filter((node) => getLabel(node) === label);
      const allocated = sumBy(partitionNodes, (node) => node.usedMemoryMB);
      const sumAppMemory = (category) => sumBy(apps, (app) => getUsage(app.resourceInfo, label)?.[category].memory);
      expect(getCapacity(root, label).effectiveMaxResource.memory).toBe(
        allocated + sumBy(partitionNodes, (node) => node.availMemoryMB),
      );
      expect(sumQueueMemory(listChildren(root), label, 'used')).toBe(allocated + sumAppMemory('reserved'));
      expect(sumAppMemory('used')).toBe(allocated);
      expect(sumQueueMemory(listChildren(root), label, 'pending')).toBe(sumAppMemory('pending'));
    }
    expect(sumBy(apps, (app) => app.runningContainers)).toBe(sumBy(nodes, (node) => node.numContainers));
  });

  test('a parent is the sum of its children, and no queue exceeds its maximum', () => {
    for (const queue of queues) {
      for (const { partitionName: label, used } of queue.resources.resourceUsagesByPartition) {
        expect(used.memory).toBeLessThanOrEqual(getCapacity(queue, label).effectiveMaxResource.memory);
        if (queue.queues) expect(sumQueueMemory(listChildren(queue), label, 'used')).toBe(used.memory);
      }
    }
  });

  test('the metrics cover the default partition only', () => {
    const unlabelled = nodes.filter((node) => getLabel(node) === '');
    expect(metrics.totalMB).toBe(sumBy(unlabelled, (node) => node.totalResource.memory));
    expect(metrics.allocatedMB).toBe(sumBy(unlabelled, (node) => node.usedMemoryMB));
    expect(metrics.pendingMB).toBe(sumQueueMemory(listChildren(root), '', 'pending'));
    expect(metrics.totalClusterResourcesAcrossPartition.memory).toBe(sumBy(nodes, (node) => node.totalResource.memory));
  });

  test('every pending request is blocked by a scheduling rule', () => {
    const pendingApps = apps.filter((app) => app.resourceRequests);
    expect(pendingApps.length).toBeGreaterThan(options.waitingApps ?? 0);
    expect(pendingApps.filter((app) => !findPendingCause(app, cluster)).map((app) => app.name)).toEqual([]);
  });
});

test('for 24 hours, every pending cause occurs, and the realtime partition is over 80% idle', () => {
  for (let hour = 0; hour < 24; hour++) {
    const cluster = readCluster({}, NOW + hour * HOUR_MS);
    const causes = cluster.apps.filter((app) => app.resourceRequests).map((app) => findPendingCause(app, cluster));
    expect(new Set(causes)).toEqual(new Set(['full', 'queue maximum', 'user limit', 'AM limit', 'no node']));
    const realtimeNodes = cluster.nodes.filter((node) => getLabel(node) === 'realtime');
    expect(sumBy(realtimeNodes, (node) => node.availMemoryMB)).toBeGreaterThan(
      4 * sumBy(realtimeNodes, (node) => node.usedMemoryMB),
    );
    expect(cluster.metrics.unhealthyNodes).toBe(1);
  }
});

test('generates the requested number of partitions and queues', () => {
  const { labels, queues } = readCluster({ nodes: 300, partitions: 250, queues: 40 }, NOW);
  expect(labels).toHaveLength(250);
  expect(queues).toHaveLength(40 - 1);
});
