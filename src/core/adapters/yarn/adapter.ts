import type { Adapter } from '../../model/adapter.ts';
import { asObject } from '../../model/json.ts';
import { buildYarnCluster } from './cluster.ts';
import { API_PATH, ENDPOINTS, type EndpointName, pollEndpoints } from './endpoints.ts';
import { parseState } from './parsing/state.ts';
import { createSchedulerState } from './scheduler-state.ts';

/** Matches a pasted path from where the API or a page of the native UI begins. */
const PAGE_PATTERN = /\/(?:ws\/v1|v1\/cluster|ui2|scheduler-ui|conf|jmx|logs|stacks)(?:\/.*)?$/;
const CLASSIC_PAGE_PATTERN =
  /\/cluster(?:\/(?:cluster|apps?|appattempt|container|nodes|nodelabels|scheduler)(?:\/(?!cluster).*)?)?$/;
/** Knox serves the API as /gateway/TOPOLOGY/resourcemanager/v1/cluster, and serves neither /conf nor /jmx. */
const KNOX_PATH_PATTERN = /\/[^/]+\/[^/]+\/resourcemanager$/;

const ENDPOINT_BY_ROOT_KEY: Record<string, EndpointName> = {
  nodes: 'nodes',
  scheduler: 'scheduler',
  clusterMetrics: 'metrics',
  apps: 'apps',
  clusterInfo: 'info',
  nodeLabelInfo: 'labels',
  beans: 'jmx',
};

export const yarnAdapter: Adapter = {
  endpoints: ENDPOINTS,
  poll: pollEndpoints,
  getDefaultPort: () => 8088,
  getBasePath(pastedPath) {
    const path = pastedPath.replace(/\/+/g, '/').replace(/\/$/, '');
    return path.replace(PAGE_PATTERN.test(path) ? PAGE_PATTERN : CLASSIC_PAGE_PATTERN, '');
  },
  resolvePath(basePath, { path }) {
    if (!KNOX_PATH_PATTERN.test(basePath)) return path;
    return path.startsWith(API_PATH) ? path.slice('/ws'.length) : null;
  },
  isStandby(endpointName, text) {
    const prefix = text.slice(0, 2000);
    if (/^\s*(This is standby RM|Can not find any active RM|There is no active RM)/.test(prefix)) return true;
    return endpointName === 'info' && /"haState"\s*:\s*"(?!ACTIVE")/.test(prefix);
  },
  identifyEndpoint: (body) => Object.entries(ENDPOINT_BY_ROOT_KEY).find(([key]) => key in asObject(body))?.[1] ?? null,
  parseCapture: (capture, simulator) => buildYarnCluster(createSchedulerState(parseState(capture)), simulator),
};
