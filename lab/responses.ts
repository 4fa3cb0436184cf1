import { setTimeout as sleep } from 'node:timers/promises';
import type { Recording } from '../src/core/adapters/yarn/testing/recordings.ts';

const CLUSTER_ENDPOINTS = [
  'info',
  'metrics',
  'nodes',
  'scheduler',
  'apps?states=ACCEPTED,RUNNING',
  'get-node-labels',
  'scheduler-overview',
];
const RECORDED_PATHS = [
  ...CLUSTER_ENDPOINTS.map((endpoint) => `/ws/v1/cluster/${endpoint}`),
  '/jmx?qry=Hadoop:service=ResourceManager,name=*QueueMetrics,*',
  '/conf',
];
const RECORDED_PROPERTY_PATTERN =
  /^yarn\.(scheduler\.|resource-types|node-labels\.enabled$|resourcemanager\.(scheduler\.|placement-constraints\.handler$))/;
const MACHINE_PROPERTY_PATTERN = /\.(address|path|file)$/;
/** Longer than the period in hadoop-metrics2.properties, for which /jmx caches its values. */
const JMX_CACHE_MS = 250;

interface Responses {
  bodies: Recording['answers'];
  failures: Recording['failures'];
}

/** Removes the recording machine's host name, addresses and paths from `body`. */
function removeMachineDetails(path: string, body: string): string {
  if (path.startsWith('/jmx')) return body.replace(/("tag\.Hostname" : )"[^"]*"/g, '$1"localhost"');
  if (path !== '/conf') return body;
  const properties = (JSON.parse(body).properties as { key: string; resource: string }[])
    .filter(({ key }) => RECORDED_PROPERTY_PATTERN.test(key) && !MACHINE_PROPERTY_PATTERN.test(key))
    .map((property) => ({ ...property, resource: property.resource.replace(/^.*\//, '') }));
  return JSON.stringify({ properties });
}

export async function fetchResponses(resourceManagerUrl: string): Promise<Responses> {
  await sleep(JMX_CACHE_MS);
  const responses: Responses = { bodies: {}, failures: {} };
  for (const path of RECORDED_PATHS) {
    const response = await fetch(resourceManagerUrl + path, { headers: { accept: 'application/json' } });
    const body = await response.text();
    if (response.ok) responses.bodies[path] = removeMachineDetails(path, body);
    else responses.failures[path] = { status: response.status, body };
  }
  return responses;
}
