/** The entry point of the collector thread. */
import { workerData } from 'node:worker_threads';
import { expose } from 'comlink';
import { Collector } from './collector.ts';

expose(new Collector(), workerData.port);
