import { type Amounts, type ResourceNames, scaleAmounts, sumAmounts } from '../../../model/amounts.ts';
import { asNumber, asObject, asObjects, asString, asStrings, type JsonObject } from '../../../model/json.ts';
import { DEFAULT_ROLE } from '../role-names.ts';
import { parseScalars } from '../wire/summary.ts';

export interface Constraint {
  field: string;
  operator: string;
  value: string;
}

/** An app or a pod that has instances to launch in one role. */
export interface QueueEntry {
  id: string;
  role: string;
  /** The number of instances to launch. */
  count: number;
  /** Includes the running instances. */
  targetInstanceCount: number | null;
  /** Of one instance, without its volumes on MOUNT and PATH disks. */
  shape: Amounts;
  /** Of `count` instances, with all their volumes. */
  amount: Amounts;
  /** Zero requests any port. */
  hostPorts: number[];
  constraints: Constraint[];
  acceptedRoles: string[];
  hasVolumes: boolean;
  /** Epoch ms. */
  waitingSince: number | null;
  /** Null unless Marathon delays the launch after failures. */
  backOff: { remainingSeconds: number | null } | null;
  processedOfferCount: number | null;
  /** Counts the latest offer of each agent, by the first reason for which Marathon declined it. */
  declines: { reason: string; count: number }[];
}

export interface MarathonState {
  entries: QueueEntry[];
  frameworkId: string | null;
  hasGpuFeature: boolean;
  /** Since 1.8 it declines an offer that has GPUs for an app that requests none. */
  declinesUnneededGpus: boolean;
  avoidsMaintenance: boolean;
}

/** `PodDefinition.DefaultExecutorResources` */
const DEFAULT_POD_EXECUTOR = { cpus: 0.1, mem: 32, disk: 10 };

const listMappedPorts = (mappings: unknown): number[] =>
  asObjects(mappings).flatMap(({ hostPort }) => asNumber(hostPort) ?? []);

/** Follows `PortsMatcher`: port mappings, if there are any, replace port definitions. */
function parseHostPorts(spec: JsonObject): number[] {
  if (spec.containers) return asObjects(spec.containers).flatMap(({ endpoints }) => listMappedPorts(endpoints));
  const container = asObject(spec.container);
  const mappings = asObjects(container.portMappings ?? asObject(container.docker).portMappings);
  if (mappings.length > 0) return listMappedPorts(mappings);
  const legacyPorts = Array.isArray(spec.ports) ? spec.ports : [];
  const ports = spec.portDefinitions ? asObjects(spec.portDefinitions).map(({ port }) => port) : legacyPorts;
  return ports.map((port) => (spec.requirePorts === true ? (asNumber(port) ?? 0) : 0));
}

function parseShape(spec: JsonObject, volumes: readonly JsonObject[], resourceNames: ResourceNames): Amounts {
  const containerResources = spec.containers
    ? [
        ...asObjects(spec.containers).map(({ resources }) => asObject(resources)),
        asObject(spec.executorResources ?? DEFAULT_POD_EXECUTOR),
      ]
    : [spec];
  const volumeResources = volumes.map(({ size }): JsonObject => ({ disk: size }));
  return sumAmounts([...containerResources, ...volumeResources], ({ cpus, mem, disk, gpus }) =>
    parseScalars({ cpus, mem, disk, gpus }, resourceNames),
  );
}

/** Volumes on MOUNT and PATH disks need no scratch space. */
const isOnRootDisk = ({ type }: JsonObject): boolean => (type ?? 'root') === 'root';

/** An app's constraint is an array, and a pod's is an object. */
function parseConstraint(source: unknown): Constraint {
  const object = asObject(source);
  const parts = Array.isArray(source) ? source : [object.fieldName, object.operator, object.value];
  const [field = '', operator = '', value = ''] = parts.map((part) => String(part ?? ''));
  return { field, operator: operator.toUpperCase(), value };
}

function parseQueueEntry(row: JsonObject, defaultRole: string, resourceNames: ResourceNames): QueueEntry {
  const spec = asObject(row.app ?? row.pod);
  const placement = spec.containers ? asObject(asObject(spec.scheduling).placement) : spec;
  const volumes = asObjects(spec.volumes ?? asObject(spec.container).volumes).flatMap(({ persistent }) =>
    persistent ? [asObject(persistent)] : [],
  );
  const count = Math.max(0, Math.floor(asNumber(row.count) ?? 0));
  const delay = asObject(row.delay);
  const offerSummary = asObject(row.processedOffersSummary);
  return {
    id: asString(spec.id) ?? '(unnamed)',
    role: asString(row.role) || asString(spec.role) || defaultRole,
    count,
    targetInstanceCount: asNumber(spec.instances ?? asObject(spec.scaling).instances),
    shape: parseShape(spec, volumes.filter(isOnRootDisk), resourceNames),
    amount: scaleAmounts(parseShape(spec, volumes, resourceNames), count),
    hostPorts: parseHostPorts(spec),
    constraints: Array.isArray(placement.constraints) ? placement.constraints.map(parseConstraint) : [],
    acceptedRoles: asStrings(placement.acceptedResourceRoles),
    hasVolumes: volumes.length > 0,
    waitingSince: asNumber(Date.parse(asString(row.since) ?? '')),
    backOff: delay.overdue === false ? { remainingSeconds: asNumber(delay.timeLeftSeconds) } : null,
    processedOfferCount: asNumber(offerSummary.processedOffersCount),
    declines: asObjects(offerSummary.rejectSummaryLastOffers)
      .map(({ reason, declined }) => ({ reason: String(reason), count: asNumber(declined) ?? 0 }))
      .filter((decline) => decline.count > 0),
  };
}

export function parseMarathon(queue: JsonObject, info: JsonObject | null, resourceNames: ResourceNames): MarathonState {
  const config = asObject(info?.marathon_config);
  const defaultRole = asString(config.mesos_role) || DEFAULT_ROLE;
  return {
    entries: asObjects(queue.queue)
      .map((row) => parseQueueEntry(row, defaultRole, resourceNames))
      .filter(({ count }) => count > 0),
    frameworkId: asString(info?.frameworkId),
    hasGpuFeature: asStrings(config.features).includes('gpu_resources'),
    declinesUnneededGpus: !/^(0\.|1\.[0-7]\.)/.test(asString(info?.version) ?? ''),
    avoidsMaintenance: config.maintenance_mode !== false,
  };
}
