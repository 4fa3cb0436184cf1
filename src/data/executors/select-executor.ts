import type { CaptureRef, QueryExecutor } from './query-executor.ts';
import { createServerExecutor } from './server-executor.ts';
import { workerExecutor } from './worker-executor.ts';

/** The worker if it has `capture` loaded, and otherwise the server. */
export const selectExecutor = (capture: CaptureRef, serverTimeoutMs?: number): QueryExecutor =>
  workerExecutor.hasCapture(capture) ? workerExecutor : createServerExecutor(serverTimeoutMs);
