import type { Message } from '../../../model/message.ts';
import type { Queue } from '../parsed-state.ts';
import { findQueueAtRunningLimit } from '../queues.ts';

/** Why a new application could not run in a queue, whatever resources are free. */
export interface SubmissionBlock {
  source: Message;
  message: Message;
  /** Whether the application would be rejected. If not, it would wait. */
  isRejected: boolean;
}

/** A stopped queue continues to serve the applications that it has. */
export const isStoppedAndEmpty = (queue: Queue): boolean => queue.isStopped && queue.appCounts.total === 0;

export function findSubmissionBlock(queue: Queue): SubmissionBlock | null {
  const { path } = queue;
  if (queue.isStopped) {
    return {
      source: { code: 'yarn.source.queue-stopped', queue: path },
      message: { code: 'yarn.rejection.queue-stopped', queue: path },
      isRejected: true,
    };
  }
  if (queue.appCounts.total >= queue.maxApps) {
    return {
      source: { code: 'yarn.source.application-count', queue: path },
      message: { code: 'yarn.rejection.app-limit', queue: path, maxCount: queue.maxApps },
      isRejected: true,
    };
  }
  const fullQueue = findQueueAtRunningLimit(queue);
  if (!fullQueue) return null;
  return {
    source: { code: 'yarn.source.application-count', queue: fullQueue.path },
    message: { code: 'yarn.rejection.running-app-limit', queue: fullQueue.path, maxCount: fullQueue.maxRunningApps },
    isRejected: false,
  };
}
