/** Marathon's launch queue, with one app for each of three pending causes. */

import { floorToPeriod, getLoadFactor, HOUR_MS, MINUTE_MS } from '../random.ts';
import { createScalars, type Scalars } from './resources.ts';
import { type AgentState, type ClusterState, isActive } from './state.ts';
import { MARATHON, WORKLOADS, type Workload } from './workloads.ts';

const DECLINE_REASONS = [
  'UnfulfilledRole',
  'UnfulfilledConstraint',
  'NoCorrespondingReservationFound',
  'AgentMaintenance',
  'InsufficientCpus',
  'InsufficientMemory',
  'InsufficientDisk',
  'InsufficientGpus',
  'InsufficientPorts',
  'DeclinedScarceResources',
];

/** The interval after which declined resources are offered again. */
const DECLINE_DURATION_MS = 2 * MINUTE_MS;

interface QueuedApp {
  workload: Workload;
  count: number;
  since: number;
  /** The value of the agent attribute `pool` that its constraint requires. */
  pool?: string;
  backOffSeconds?: number;
}

const CRASHING_WORKLOAD: Workload = {
  name: '/web/thumbnails',
  framework: MARATHON,
  role: 'web',
  shape: createScalars(0.5, 1),
};

function listQueuedApps({ now, spec }: ClusterState): QueuedApp[] {
  const periodStartMs = floorToPeriod(6 * HOUR_MS, now);
  const runnerCount = Math.ceil(spec.scale * (2 + 16 * getLoadFactor(now, 0.75)));
  return [
    {
      workload: WORKLOADS.search,
      count: Math.ceil(100 * spec.scale),
      since: periodStartMs - 25 * MINUTE_MS,
      pool: 'general',
    },
    { workload: WORKLOADS.runner, count: runnerCount, since: periodStartMs - 8 * MINUTE_MS },
    {
      workload: CRASHING_WORKLOAD,
      count: 2,
      since: periodStartMs - 50 * MINUTE_MS,
      backOffSeconds: 300 - (Math.floor(now / 1000) % 300),
    },
  ];
}

/** Returns the reason why the app declined the agent's last offer, or null if Marathon receives no offer from it. */
function getDeclineReason({ workload, pool }: QueuedApp, { agent, free }: AgentState): string | null {
  if (!isActive(agent) || agent.total.gpus > 0 || (free.cpus < 0.01 && free.mem < 32)) return null;
  if (pool && agent.pool !== pool) return 'UnfulfilledConstraint';
  // Offers to a role at its CPU limit contain no CPUs.
  const offered: Scalars = workload === WORKLOADS.runner ? { ...free, cpus: 0 } : free;
  return offered.cpus < workload.shape.cpus ? 'InsufficientCpus' : 'InsufficientMemory';
}

function buildRejectSummary(declineReasons: string[], offerCycleCount: number): object[] {
  let processed = declineReasons.length * offerCycleCount;
  return DECLINE_REASONS.map((reason) => {
    const step = {
      reason,
      declined: declineReasons.filter((declineReason) => declineReason === reason).length * offerCycleCount,
      processed,
    };
    processed -= step.declined;
    return step;
  });
}

function buildQueueEntry(queuedApp: QueuedApp, { agents, now }: ClusterState): object {
  const { workload, count, since, pool, backOffSeconds } = queuedApp;
  const declineReasons = backOffSeconds ? [] : agents.flatMap((agent) => getDeclineReason(queuedApp, agent) ?? []);
  const offerCycleCount = Math.ceil((now - since) / DECLINE_DURATION_MS);
  const runningGroups = agents
    .flatMap(({ taskGroups }) => taskGroups)
    .filter((taskGroup) => taskGroup.workload === workload);
  return {
    count,
    role: workload.role,
    delay: { timeLeftSeconds: backOffSeconds ?? 0, overdue: !backOffSeconds },
    since: new Date(since).toISOString(),
    processedOffersSummary: {
      processedOffersCount: declineReasons.length * offerCycleCount,
      unusedOffersCount: declineReasons.length * offerCycleCount,
      lastUnusedOfferAt:
        declineReasons.length > 0 ? new Date(floorToPeriod(DECLINE_DURATION_MS, now)).toISOString() : undefined,
      rejectSummaryLastOffers: buildRejectSummary(declineReasons, 1),
      rejectSummaryLaunchAttempt: buildRejectSummary(declineReasons, offerCycleCount),
    },
    app: {
      id: workload.name,
      role: workload.role,
      instances: runningGroups.reduce((sum, taskGroup) => sum + taskGroup.count, count),
      ...workload.shape,
      cmd: 'exec bin/start',
      env: { LOG_LEVEL: 'info' },
      constraints: pool ? [['pool', 'IS', pool]] : [],
      networks: [{ mode: 'host' }],
      portDefinitions: workload.needsPort ? [{ port: 10000, name: 'http', protocol: 'tcp' }] : [],
      requirePorts: false,
      backoffSeconds: 1,
      backoffFactor: 1.15,
      maxLaunchDelaySeconds: 300,
      version: new Date(since).toISOString(),
    },
  };
}

export function serializeLaunchQueue(state: ClusterState): string {
  return JSON.stringify({ queue: listQueuedApps(state).map((queuedApp) => buildQueueEntry(queuedApp, state)) });
}

export const MARATHON_INFO = {
  name: 'marathon',
  version: '1.11.24',
  elected: true,
  leader: 'marathon.example.org:8080',
  frameworkId: MARATHON.id,
  marathon_config: {
    framework_name: MARATHON.name,
    mesos_role: 'web',
    features: [],
    decline_offer_duration: DECLINE_DURATION_MS,
  },
};
