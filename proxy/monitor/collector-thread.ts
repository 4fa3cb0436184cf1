import { MessageChannel, Worker } from 'node:worker_threads';
import { type Endpoint, type Remote, wrap } from 'comlink';
import { resolveWorkerUrl, WORKER_RESOURCE_LIMITS } from '../worker-options.ts';
import type { Collector } from './collector.ts';

export interface CollectorThread {
  /** Its errors keep their `name` and `message`, but not their class. */
  collector: Remote<Collector>;
  stop(): Promise<void>;
}

export function startCollectorThread(onCrash: (error: Error) => void): CollectorThread {
  const { port1, port2 } = new MessageChannel();
  const options = { workerData: { port: port2 }, transferList: [port2], resourceLimits: WORKER_RESOURCE_LIMITS };
  const worker = new Worker(resolveWorkerUrl('collector-worker', import.meta.url), options);
  worker.once('error', onCrash);
  return {
    collector: wrap<Collector>(port1 as unknown as Endpoint),
    async stop() {
      port1.close();
      await worker.terminate();
    },
  };
}
