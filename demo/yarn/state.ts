/** A simplified Capacity Scheduler: it allocates what the limits allow at one timestamp, and the rest is pending. */

import { getOrCreate } from '../../src/core/model/lazy.ts';
import { getLoadFactor } from '../random.ts';
import type { AppSpec } from './app-specs.ts';
import type { Queue } from './queue-specs.ts';
import { addResource, countFits, createResource, type Resource } from './resources.ts';
import type { ClusterSpec, Node } from './spec.ts';
import { UsageIndex } from './usage-index.ts';

export interface NodeState {
  node: Node;
  free: Resource;
  containerCount: number;
}

export interface AppState {
  app: AppSpec;
  sequenceNumber: number;
  leaf: Queue;
  amLabel: string;
  /** inactive: blocked by the AM resource limit. activated: the AM container is pending. */
  stage: 'inactive' | 'activated' | 'running';
  /** Container counts exclude the AM. A reserved container is also counted as pending. */
  runningCount: number;
  pendingCount: number;
  reservedCount: number;
}

export interface ClusterState {
  now: number;
  spec: ClusterSpec;
  nodes: NodeState[];
  apps: AppState[];
  usageIndex: UsageIndex;
}

/** The running nodes of one partition, on which containers are placed round-robin. */
class Partition {
  readonly nodes: NodeState[] = [];
  readonly total = createResource();
  private nextNodeIndex = 0;
  /** No container is released within one timestamp, so a shape that did not fit cannot fit later. */
  private readonly unplaceableShapes = new Set<string>();

  /** Returns the number of containers placed, which is at most `requestedCount`. */
  placeContainers(shape: Resource, requestedCount: number): number {
    const key = Object.values(shape).join();
    if (this.unplaceableShapes.has(key)) return 0;
    let placedCount = 0;
    for (let missCount = 0; placedCount < requestedCount && missCount < this.nodes.length; missCount++) {
      const node = this.nodes[this.nextNodeIndex++ % this.nodes.length] as NodeState;
      // The batch size varies, so that nodes differ in usage.
      const batchSize = Math.min(
        requestedCount - placedCount,
        1 + ((this.nextNodeIndex % 7) % 3),
        countFits(node.free, shape),
      );
      if (batchSize === 0) continue;
      addResource(node.free, shape, -batchSize);
      node.containerCount += batchSize;
      placedCount += batchSize;
      missCount = -1;
    }
    if (placedCount < requestedCount) this.unplaceableShapes.add(key);
    return placedCount;
  }
}

export function computeYarnState(spec: ClusterSpec, now: number): ClusterState {
  const partitions = new Map<string, Partition>();
  const getPartition = (label: string): Partition => getOrCreate(partitions, label, () => new Partition());
  const nodes = spec.nodes.map((node) => ({
    node,
    free: node.state ? createResource() : { ...node.total },
    containerCount: 0,
  }));
  for (const nodeState of nodes.filter(({ node }) => !node.state)) {
    getPartition(nodeState.node.label).nodes.push(nodeState);
    addResource(getPartition(nodeState.node.label).total, nodeState.node.total);
  }
  const usageIndex = new UsageIndex((label) => getPartition(label).total);

  function allocateContainers(state: AppState, label: string, shape: Resource, requestedCount: number): number {
    const placedCount = getPartition(label).placeContainers(
      shape,
      Math.min(requestedCount, usageIndex.countAllowedContainers(state, label, shape)),
    );
    usageIndex.addUsage(state, label, 'used', shape, placedCount);
    usageIndex.addUsage(state, label, 'pending', shape, requestedCount - placedCount);
    return placedCount;
  }

  function startAm(state: AppState): void {
    const { app, amLabel } = state;
    if (!usageIndex.canActivateAm(state.leaf, amLabel, app.amResource)) {
      usageIndex.addUsage(state, amLabel, 'pending', app.amResource, 1);
      return;
    }
    usageIndex.addUsage(state, amLabel, 'amUsed', app.amResource, 1);
    state.stage = allocateContainers(state, amLabel, app.amResource, 1) > 0 ? 'running' : 'activated';
  }

  function startContainers(state: AppState): void {
    if (state.stage !== 'running') return;
    const { label, shape, minContainers, maxContainers, phase } = state.app;
    const requestedCount = Math.round(minContainers + (maxContainers - minContainers) * getLoadFactor(now, phase));
    state.runningCount = allocateContainers(state, label, shape, requestedCount);
    state.pendingCount = requestedCount - state.runningCount;
  }

  /** Reserves up to 3 containers for a pending request that the limits allow but that fits on no node. */
  function reserveContainers(state: AppState): void {
    const { label, shape } = state.app;
    const maxReservedNodes = Math.floor(getPartition(label).nodes.length / 20);
    state.reservedCount = Math.min(
      state.pendingCount,
      3,
      maxReservedNodes,
      usageIndex.countAllowedContainers(state, label, shape),
    );
    usageIndex.addUsage(state, label, 'used', shape, state.reservedCount);
    usageIndex.addUsage(state, label, 'reserved', shape, state.reservedCount);
  }

  const apps = spec.apps.map(
    (app, index): AppState => ({
      app,
      sequenceNumber: index + 1,
      leaf: spec.queues.get(app.queue) as Queue,
      amLabel: app.amLabel ?? app.label,
      stage: 'inactive',
      runningCount: 0,
      pendingCount: 0,
      reservedCount: 0,
    }),
  );
  for (const appBatch of [
    apps.filter(({ app }) => !app.isScheduledLast),
    apps.filter(({ app }) => app.isScheduledLast),
  ]) {
    appBatch.forEach(startAm);
    appBatch.forEach(startContainers);
  }
  apps.forEach(reserveContainers);
  return { now, spec, nodes, apps, usageIndex };
}
