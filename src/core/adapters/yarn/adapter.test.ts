import { describe, expect, test } from 'vitest';
import { MissingDataError, ResponseError } from '../../model/errors.ts';
import { yarnAdapter } from './adapter.ts';
import { ENDPOINTS } from './endpoints.ts';
import { createCapture, replayRecording } from './testing/capture.ts';
import { parseCluster } from './testing/queries.ts';
import { loadRecording } from './testing/recordings.ts';
import { buildApps, buildCapacityScheduler, buildNodes, buildQueue } from './testing/responses.ts';

const scrubBody = (endpointName, body) => ENDPOINTS[endpointName].scrub(JSON.stringify(body));

describe('addresses', () => {
  test.for([
    ['/', ''],
    ['/cluster', ''],
    ['/cluster/nodes', ''],
    ['/cluster/apps/RUNNING', ''],
    ['/cluster/app/application_1_0001/', ''],
    ['/ws/v1/cluster/metrics', ''],
    ['/ui2/index.html', ''],
    ['/yarn/cluster/scheduler', '/yarn'],
    ['/cluster/a/yarn', '/cluster/a/yarn'],
    ['/cluster/a/cluster/nodes', '/cluster/a'],
    ['/gateway/prod/resourcemanager/v1/cluster/nodes', '/gateway/prod/resourcemanager'],
  ])('%s has the base path "%s"', ([pastedPath, basePath]) => {
    expect(yarnAdapter.getBasePath(pastedPath)).toBe(basePath);
  });

  test('Knox serves the API without /ws, and no /conf', () => {
    expect(yarnAdapter.resolvePath('/gateway/prod/resourcemanager', ENDPOINTS.nodes)).toBe('/v1/cluster/nodes');
    expect(yarnAdapter.resolvePath('/gateway/prod/resourcemanager', ENDPOINTS.conf)).toBeNull();
    expect(yarnAdapter.resolvePath('/resourcemanager', ENDPOINTS.nodes)).toBe('/ws/v1/cluster/nodes');
  });
});

test('a standby is detected by its haState or by its redirect notice', () => {
  expect(yarnAdapter.isStandby('info', '{"clusterInfo":{"haState":"STANDBY"}}')).toBe(true);
  expect(yarnAdapter.isStandby('info', '{"clusterInfo":{"haState" : "ACTIVE"}}')).toBe(false);
  expect(yarnAdapter.isStandby('info', '{"clusterInfo":{}}')).toBe(false);
  expect(yarnAdapter.isStandby('nodes', 'This is standby RM. The redirect url is: http://rm2:8088/')).toBe(true);
  expect(yarnAdapter.isStandby('nodes', 'Can not find any active RM. Will retry in next 2 seconds.')).toBe(true);
});

test('a saved response is identified by its root key', () => {
  expect(yarnAdapter.identifyEndpoint({ nodes: null })).toBe('nodes');
  expect(yarnAdapter.identifyEndpoint(buildCapacityScheduler())).toBe('scheduler');
  expect(yarnAdapter.identifyEndpoint({ slaves: [] })).toBeNull();
});

describe('a poll', () => {
  const listRequestedEndpoints = async (name, failingEndpoints) => {
    const capture = await replayRecording(loadRecording(name), failingEndpoints);
    return Object.keys({ ...capture.responses, ...capture.failures });
  };

  test('lists applications only while demand is pending', async () => {
    expect(await listRequestedEndpoints('memory-calculator')).not.toContain('apps');
    expect(await listRequestedEndpoints('wait-partition-full')).toContain('apps');
  });

  test('requests JMX only where /scheduler and /metrics do not show demand', async () => {
    expect(
      (await listRequestedEndpoints('wait-label-full')).filter((endpointName) => endpointName.startsWith('jmx')),
    ).toEqual([]);
    expect(await listRequestedEndpoints('wait-label-full', ['scheduler'])).toContain('jmx-partitions');
    expect(await listRequestedEndpoints('wait-label-full', ['scheduler', 'metrics'])).toContain('jmx');
  });

  test('has no endpoint that has side effects, blocks or lists everything', () => {
    const paths = Object.values(ENDPOINTS).map(({ path }) => path);
    expect(paths.filter((path) => /activities|\/apps$|\/jmx$/.test(path))).toEqual([]);
  });
});

describe('scrubbing', () => {
  test('keeps the allocation settings of /conf and nothing else', () => {
    const properties = [
      { key: 'yarn.scheduler.minimum-allocation-mb', value: '512', resource: '/etc/hadoop/yarn-site.xml' },
      { key: 'hadoop.zk.auth', value: 'digest:rm:hunter2' },
      { key: 'yarn.scheduler.capacity.root.acl_submit_applications', value: 'ana' },
      { key: 'yarn.resourcemanager.scheduler.class', value: 'https://rm:hunter2@host/' },
    ];
    expect(JSON.parse(scrubBody('conf', { properties }))).toEqual({
      properties: [{ key: 'yarn.scheduler.minimum-allocation-mb', value: '512' }],
    });
  });

  test("keeps the root queue's counters of /jmx and nothing else", () => {
    const name = 'Hadoop:service=ResourceManager,name=QueueMetrics,q0=root';
    const beans = [
      { name: 'java.lang:type=Runtime', InputArguments: ['-Dpassword=hunter2'] },
      { name, PendingMB: 5, 'tag.Hostname': 'rm1' },
    ];
    expect(JSON.parse(scrubBody('jmx', { beans }))).toEqual({ beans: [{ name, PendingMB: 5 }] });
  });

  test("drops a queue's ACLs, and anything nested under a plain field", () => {
    const secret = { queueAcls: { queueAcl: [{ accessControlList: 'hunter2' }] }, mode: { password: 'hunter2' } };
    expect(
      scrubBody('scheduler', buildCapacityScheduler(buildQueue('a', { '': { capacity: 100 } }, secret))),
    ).not.toContain('hunter2');
  });

  test("keeps only the scheduler's own sentences of diagnostics, and masks credentials in names", () => {
    const text = scrubBody(
      'apps',
      buildApps({
        state: 'ACCEPTED',
        name: 'sqoop jdbc:mysql://etl:hunter2@db/x password=hunter2',
        applicationTags: 'hunter2',
        diagnostics: "stderr: export KEY=hunter2\n[Mon] Queue's AM resource limit exceeded. ",
      }),
    );
    expect(text).not.toContain('hunter2');
    expect(JSON.parse(text).apps.app[0]).toMatchObject({
      name: 'sqoop jdbc:mysql://***@db/x password=***',
      diagnostics: "Queue's AM resource limit exceeded",
    });
  });

  test('shrinks /scheduler to less than a third', () => {
    const raw = loadRecording('labels').answers['/ws/v1/cluster/scheduler'];
    expect(ENDPOINTS.scheduler.scrub(raw).length).toBeLessThan(raw.length / 3);
  });
});

describe('invalid responses', () => {
  test.for([
    ['<html>Log in</html>', /HTML/],
    ['{"nodes":{"node":[{"id"', /cut off/],
    ['{"RemoteException":{"message":"hunter2"}}', /has no "nodes"/],
    ['{"nodes":{"node":[{"id":"a:1","state":"RUNNING"}]}}', /no used or available memory/],
    ['{"nodes":"unavailable"}', /has no "nodes"/],
  ])('%s is rejected with its cause', ([text, cause]) => {
    const parseResponse = () => parseCluster(createCapture({ nodes: text }));
    expect(parseResponse).toThrow(ResponseError);
    expect(parseResponse).toThrow(cause);
  });

  test("a federation's Router is named", () => {
    expect(() => parseCluster(createCapture({ scheduler: { scheduler: { subCluster: [] } } }))).toThrow(/Router/);
    expect(() => parseCluster(createCapture({ scheduler: { subCluster: [] } }))).toThrow(/Router/);
  });

  test('queues nested more than 100 deep are rejected', () => {
    const nestedQueue = Array.from({ length: 200 }).reduce(
      (inner) => ({ queueName: 'q', queues: { queue: [inner] } }),
      {
        queueName: 'q',
      },
    );
    expect(() => createCapture({ scheduler: buildCapacityScheduler(nestedQueue) })).toThrow(/nest deeper than 100/);
  });

  test('responses with no figure throw MissingDataError', () => {
    expect(() => parseCluster(createCapture({ apps: buildApps({}) }))).toThrow(MissingDataError);
  });
});

describe('wire formats', () => {
  test.for([null, {}, '', { node: [] }])('%j is an empty list of nodes', (empty) => {
    expect(parseCluster(createCapture({ nodes: { nodes: empty } })).nodes).toEqual([]);
  });

  test('a single object parses as a list, and a string as a number or a boolean', () => {
    const node = { id: 'a:1', state: 'RUNNING', nodeLabels: 'ssd', usedMemoryMB: '1024', availMemoryMB: '3072' };
    const labels = { nodeLabelInfo: { name: 'ssd', exclusivity: 'false' } };
    const cluster = parseCluster(createCapture({ nodes: { nodes: { node } }, labels }));
    expect(cluster.partitions[1]).toMatchObject({ name: 'ssd', exclusive: false, nodeCount: 1 });
    expect(cluster.resourceNames.toResources(cluster.totals.total)).toEqual({ cpus: null, mem: 4096 });
  });

  test('a custom type keeps one unit', () => {
    const body = buildNodes({ total: [1024, 1], count: 2 });
    const buildScratchResource = (value, units) => ({ resourceInformation: [{ name: 'scratch', value, units }] });
    body.nodes.node[0].availableResource.resourceInformations = buildScratchResource(2048, 'Mi');
    body.nodes.node[1].availableResource.resourceInformations = buildScratchResource(3, 'Gi');
    const cluster = parseCluster(createCapture({ nodes: body }));
    expect(cluster.resourceNames.toResources(cluster.totals.total).scratch).toBe(5120);
  });

  test('a node has its rack, label and attributes, and an excluded one keeps its size and report', async () => {
    const cluster = parseCluster(await replayRecording(loadRecording('node-states')));
    const findNode = (host) => cluster.nodes.find((candidate) => candidate.host === host);
    expect(Object.fromEntries(findNode('ssd-1').attributes)).toEqual({
      rack: ['/r2'],
      label: ['ssd'],
      arch: ['x86_64'],
    });
    expect(findNode('node-4')).toMatchObject({ state: 'decommissioning', availability: 'unschedulable' });
    expect(findNode('ssd-3')).toMatchObject({ availability: 'excluded', statusMessage: 'The health script timed out' });
    expect(cluster.resourceNames.toResources(findNode('ssd-3').total)).toEqual({ cpus: 8, mem: 32768 });
  });
});
