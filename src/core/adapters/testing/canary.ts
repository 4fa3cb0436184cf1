/** Plants a canary string throughout a response, for the tests that search outputs for it. It uses no allow-list. */
import { isObject } from '../../model/json.ts';

export const CANARY = 'hunter2';

const splitWords = (text: string): Set<string> => new Set(text.trim().split(/\s+/));

/** The string fields that are published by design: names, ids and enum values. An entry is "key" or "parentKey.key". */
const PUBLIC_FIELDS = splitWords(`
  id name role roles type state version hostname ip pid principal capabilities ports slave_id executor_id
  roles.frameworks labels.key source.profile mount.root path.root
  flags.min_allocatable_resources flags.filter_gpu_resources flags.offer_timeout flags.allocator flags.domain

  frameworkId mesos_role features constraints constraints.fieldName constraints.operator constraints.value
  acceptedResourceRoles queue.since rejectSummaryLastOffers.reason

  haState haZooKeeperConnectionState resourceManagerVersion schedulerType @xsi.type properties.key
  nodeHostName nodeHTTPAddress rack nodeLabels nodeAttributeInfo.prefix nodeAttributeInfo.value units
  queueName queuePath queueType mode creationMethod schedulingPolicy qstate defaultNodeLabelExpression partitionName
  username app.user app.queue applicationType appNodeLabelExpression amNodeLabelExpression nodeLabelExpression resourceName
`);

/** Free text that the views display, with credentials masked. The canary is planted there as a credential. */
const MASKED_FIELDS = splitWords('app.name healthReport placementConstraint');

/** The YARN properties whose value is published. */
const PUBLIC_PROPERTY_PATTERN =
  /-allocation(-mb|-vcores)?$|resource-calculator$|fair\.preemption$|scheduler\.class$|ha\.enabled$/;

const UNKNOWN_FIELDS = {
  [`unknown-${CANARY}`]: CANARY,
  unknownObject: { value: CANARY },
  unknownArray: [CANARY, { value: CANARY }],
};

const hasField = (fields: Set<string>, parentKey: string, key: string): boolean =>
  fields.has(key) || fields.has(`${parentKey}.${key}`);

/** YARN writes some numbers and booleans as strings. */
const isQuotedLiteral = (text: string): boolean => /^(-?\d[\d.E]*|true|false|NaN)$/.test(text);

function plantInValue(value: unknown, parentKey: string, key: string): unknown {
  if (Array.isArray(value)) return value.map((item) => plantInValue(item, parentKey, key));
  if (typeof value === 'string') {
    if (hasField(MASKED_FIELDS, parentKey, key)) return `password=${CANARY} https://ops:${CANARY}@host ${value}`;
    return hasField(PUBLIC_FIELDS, parentKey, key) || isQuotedLiteral(value) ? value : `${value}${CANARY}`;
  }
  if (!isObject(value)) return value;
  // Every attribute of an agent is published, whatever its name.
  if (key === 'attributes') return { ...value, unknownObject: UNKNOWN_FIELDS };
  if (key === 'properties' && PUBLIC_PROPERTY_PATTERN.test(String(value.key))) return { ...value, ...UNKNOWN_FIELDS };
  const entries = Object.entries(value).map(([childKey, child]) => [childKey, plantInValue(child, key, childKey)]);
  return { ...Object.fromEntries(entries), ...UNKNOWN_FIELDS };
}

/** Adds unknown keys to every object of the JSON `body`, and appends `CANARY` to every string that is not public. */
export const plantCanaries = (body: string): string => JSON.stringify(plantInValue(JSON.parse(body), '', ''));

const RESERVED_CSI_DISK = {
  name: 'disk',
  type: 'SCALAR',
  scalar: { value: 100 },
  provider_id: { value: 'provider' },
  reservations: [{ type: 'DYNAMIC', role: 'db', principal: 'ops', labels: { labels: [{ key: 'dsn', value: 'x' }] } }],
  disk: {
    source: {
      type: 'MOUNT',
      id: 'volume-1',
      vendor: 'csi',
      profile: 'fast',
      mount: { root: '/mnt/a' },
      metadata: { labels: [{ key: 'credential', value: 'x' }] },
    },
    persistence: { id: 'db-data', principal: 'ops' },
    volume: { mode: 'RW', container_path: 'data' },
  },
};

const DOMAIN = { fault_domain: { region: { name: 'west' }, zone: { name: 'a' } } };

const MACHINE_ID = { hostname: 'agent-0', ip: '192.0.2.1' };

const MARATHON_APP = {
  id: '/web',
  cpus: 1,
  mem: 128,
  cmd: 'run',
  env: { PASSWORD: 'x' },
  constraints: [['rack', 'UNIQUE']],
  portDefinitions: [{ port: 0, labels: { VIP_0: 'x' } }],
  container: {
    docker: { image: 'web', credential: { secret: 'x' }, portMappings: [{ hostPort: 80 }] },
    volumes: [{ containerPath: 'data', persistent: { size: 10, type: 'root' } }],
  },
};

const MARATHON_POD = {
  id: '/pod',
  containers: [{ resources: { cpus: 1, mem: 64 }, endpoints: [{ hostPort: 0 }], environment: { PASSWORD: 'x' } }],
  executorResources: { cpus: 0.1, mem: 32 },
  scaling: { kind: 'fixed', instances: 3 },
  scheduling: { placement: { constraints: [{ fieldName: 'rack', operator: 'LIKE', value: 'r1' }] } },
};

/** Responses by path, with the objects that no recording has. */
export const SYNTHETIC_MESOS_RESPONSES: Record<string, string> = Object.fromEntries(
  Object.entries({
    '/slaves': {
      slaves: [
        {
          id: 'S1',
          hostname: 'agent-1',
          domain: DOMAIN,
          drain_info: { state: 'DRAINING', config: { mark_gone: false } },
          resources: { cpus: 4, mem: 1024, disk: 100 },
          used_resources: { disk: 100 },
          reserved_resources_full: { db: [RESERVED_CSI_DISK] },
          used_resources_full: [{ ...RESERVED_CSI_DISK, shared: {}, allocation_info: { role: 'db' } }],
          offered_resources_full: [{ name: 'cpus', scalar: { value: 1 }, revocable: {} }],
        },
      ],
      recovered_slaves: [{ id: 'S2', hostname: 'agent-2', resources: [RESERVED_CSI_DISK] }],
    },
    '/flags': { flags: { zk: 'zk://zk/mesos', whitelist: '/etc/mesos/agents', domain: JSON.stringify(DOMAIN) } },
    '/maintenance/status': {
      draining_machines: [{ id: MACHINE_ID, statuses: [{ status: 'ACCEPT', framework_id: { value: 'F1' } }] }],
      down_machines: [MACHINE_ID],
    },
    '/v2/queue': {
      queue: [{ app: MARATHON_APP }, { pod: MARATHON_POD }].map((row) => ({ ...row, count: 3, delay: {} })),
    },
    '/v2/info': { version: '1.11.0', marathon_config: { mesos_role: 'web' }, zookeeper_config: { zk: 'zk://zk/m' } },
  }).map(([path, body]) => [path, JSON.stringify(body)]),
);
