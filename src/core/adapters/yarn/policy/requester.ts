import { InputError } from '../../../model/errors.ts';
import { formatList } from '../../../model/list.ts';
import type { Requester } from '../../../model/request.ts';
import { hasPartitions, type Queue } from '../parsed-state.ts';
import type { PartitionState } from '../partition-state.ts';
import { canAccessPartition } from '../queues.ts';
import type { SchedulerState } from '../scheduler-state.ts';
import { findSubmissionBlock, isStoppedAndEmpty, type SubmissionBlock } from './submission.ts';

/** How parameters spell the default partition, whose name is empty. */
export const DEFAULT_PARTITION_PARAM = '(default)';
const MAX_LISTED_NAMES = 6;

/** A requester with its names resolved and its defaults applied. */
export interface ResolvedRequester {
  queue: Queue | null;
  /** Null is every partition that the queue can access. */
  partition: PartitionState | null;
  /** The non-exclusive labels whose idle resources the request may borrow. */
  borrowablePartitions: readonly PartitionState[];
  /** Null is a user with no usage in the queue. */
  user: string | null;
  /** Whether the request is one user's, so that the user limit applies. */
  isSingleUser: boolean;
  /** Whether the user has no active application in the queue that could send the request. */
  needsNewApp: boolean;
  submissionBlock: SubmissionBlock | null;
}

const formatQueuePaths = (queues: readonly Queue[]): string =>
  formatList(
    queues.map(({ path }) => path),
    MAX_LISTED_NAMES,
  );

const quoteInput = (text: string): string => `"${text.slice(0, 100)}"`;

/** Falls back to a case-insensitive match of the path's last components. */
function matchQueues(state: SchedulerState, name: string): readonly Queue[] {
  const exactMatches = state.findQueues(name);
  if (exactMatches.length > 0) return exactMatches;
  const suffix = `.${name.toLowerCase()}`;
  return state.queues.filter(({ path }) => `.${path.toLowerCase()}`.endsWith(suffix));
}

function resolveQueue(state: SchedulerState, name: string, hasTask: boolean): Queue | null {
  const { queues, leafQueues } = state;
  if (queues.length === 0 || (!name && !hasTask)) return null;
  const matches = name ? matchQueues(state, name) : leafQueues;
  const [queue] = matches;
  const createError = (message: string): InputError => new InputError(message, 'tenant');
  if (!name && matches.length !== 1) {
    throw createError(`Name a leaf queue; this cluster has ${formatQueuePaths(leafQueues) || 'none yet'}.`);
  }
  if (!queue) {
    throw createError(`There is no queue ${quoteInput(name)}; the leaf queues are ${formatQueuePaths(leafQueues)}.`);
  }
  if (matches.length > 1) {
    throw createError(`More than one queue is called ${quoteInput(name)}; name one of ${formatQueuePaths(matches)}.`);
  }
  if (hasTask && !queue.isLeaf) {
    const descendants = leafQueues.filter(({ path }) => path.startsWith(`${queue.path}.`));
    const remedy = descendants.length > 0 ? `name one of ${formatQueuePaths(descendants)}` : 'it has no leaf queue yet';
    throw createError(`${queue.path} is a parent queue and runs no containers itself; ${remedy}.`);
  }
  return queue;
}

function resolvePartition({ partitions, scheduler }: SchedulerState, name: string): PartitionState {
  const lowerCaseName = name.toLowerCase();
  const matches = partitions.has(name)
    ? [name]
    : [...partitions.keys()].filter((key) => key.toLowerCase() === lowerCaseName);
  const isDefaultAlias = /^(\(default\)|default|<?default_partition>?)$/.test(lowerCaseName);
  const partition = partitions.get(matches.length === 1 ? (matches[0] as string) : isDefaultAlias ? '' : name);
  if (partition) return partition;
  const validNames = [...partitions.keys()].map((key) => key || DEFAULT_PARTITION_PARAM);
  const remedy = hasPartitions(scheduler)
    ? `the partitions are ${formatList(validNames, MAX_LISTED_NAMES)}`
    : 'this scheduler ignores node labels, so leave the partition out';
  throw new InputError(`There is no partition ${quoteInput(name)}; ${remedy}.`, 'partition');
}

function hasActiveApp(state: SchedulerState, queue: Queue, user: string): boolean {
  if (state.scheduler === 'capacity') return (queue.users.get(user)?.activeAppCount ?? 0) > 0;
  return !state.apps || state.listApps(queue).some((app) => app.user === user && !app.isAccepted);
}

export function resolveRequester(state: SchedulerState, requester: Requester, hasTask: boolean): ResolvedRequester {
  const queue = resolveQueue(state, requester.tenant?.trim() ?? '', hasTask);
  // Without the queues, the request's default label is unknown and may be any.
  const isLabelUnknown = state.queues.length === 0 && state.partitions.size > 1;
  const defaultPartition = hasTask && !isLabelUnknown ? resolvePartition(state, queue?.defaultLabel ?? '') : null;
  const partition =
    requester.partition === null ? defaultPartition : resolvePartition(state, requester.partition.trim());
  const user = requester.user?.trim() || null;
  const isSingleUser = hasTask || user !== null;
  const needsNewApp = isSingleUser && !!queue?.isLeaf && !(user && hasActiveApp(state, queue, user));
  const canBorrow = hasTask && partition?.name === '';
  return {
    queue,
    partition,
    borrowablePartitions: canBorrow
      ? [...state.partitions.values()].filter(({ exclusive, nodeCount }) => exclusive === false && nodeCount)
      : [],
    user,
    isSingleUser,
    needsNewApp,
    submissionBlock: queue && (needsNewApp || isStoppedAndEmpty(queue)) ? findSubmissionBlock(queue) : null,
  };
}

/** Returns the partitions that the requester may use without borrowing. */
export const listRequestedPartitions = (
  state: SchedulerState,
  { queue, partition }: ResolvedRequester,
): PartitionState[] =>
  (partition ? [partition] : [...state.partitions.values()]).filter(
    ({ name }) => !queue || canAccessPartition(queue, name),
  );
