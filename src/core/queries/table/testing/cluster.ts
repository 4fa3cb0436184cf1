import { createCapture } from '../../../adapters/yarn/testing/capture.ts';
import {
  buildApps,
  buildCapacityScheduler,
  buildConf,
  buildNodes,
  buildQueue,
  buildRequest,
} from '../../../adapters/yarn/testing/responses.ts';
import { type ClusterSnapshot, openCapture } from '../../cluster-snapshot.ts';

export const GIB = 1024;

interface ClusterOptions {
  /** The reserved containers of queue a, in MiB and vcores. */
  reserved?: [mem: number, cpus: number];
  failedEndpoints?: readonly string[];
}

/**
 * The default partition has two nodes of 16 GiB with 12 idle, one unhealthy node and one decommissioned node. Queue a
 * uses 8 GiB of its maximum of 16. Partition big has one node of 32 GiB with 24 idle, and three pending containers of 28.
 */
export function openTestCluster({ reserved = [0, 0], failedEndpoints = [] }: ClusterOptions = {}): ClusterSnapshot {
  const capture = createCapture({
    conf: buildConf(),
    nodes: buildNodes(
      { total: [16 * GIB, 16], used: [4 * GIB, 4], count: 2 },
      { total: [32 * GIB, 8], used: [8 * GIB, 2], label: 'big' },
      { total: [16 * GIB, 16], state: 'UNHEALTHY' },
      { total: [16 * GIB, 16], state: 'DECOMMISSIONED' },
    ),
    scheduler: buildCapacityScheduler(
      buildQueue(
        'a',
        { '': { capacity: 50, maximum: 50, used: [8 * GIB + reserved[0], 8 + reserved[1]], reserved } },
        { nodeLabels: [] },
      ),
      buildQueue('b', { '': { capacity: 50 }, big: { capacity: 100, used: [8 * GIB, 2], pending: [84 * GIB, 3] } }),
    ),
    apps: buildApps({
      name: 'train',
      user: 'kim',
      queue: 'b',
      resourceRequests: [buildRequest([28 * GIB, 1], 3, 'big')],
    }),
  });
  for (const name of failedEndpoints) {
    delete capture.responses[name];
    capture.failures[name] = { kind: 'failed', message: 'HTTP 500' };
  }
  return openCapture(capture, async () => '');
}
