import type { Adapter } from '../../model/adapter.ts';
import { asObject } from '../../model/json.ts';
import { buildCluster } from './cluster.ts';
import { ENDPOINTS, pollEndpoints } from './endpoints.ts';
import { parseMasterState } from './parsing/master-state.ts';

/** Matches the endpoint or the native UI page at the end of a pasted path. */
const MASTER_PATH_SUFFIX =
  /(?:\/master)?(?:\/(?:slaves|state|state-summary|roles|flags|frameworks|tasks|redirect|health|version)(?:\.json)?|\/metrics\/snapshot|\/api\/v1|\/index\.html)?$/;
const MARATHON_PATH_SUFFIX = /\/(?:ui|v2)(?:\/.*)?$/;

/** Before 1.0 a standby responds with status 200 and a state that has no agents. */
function isStandbyState(text: string): boolean {
  if (!/"slaves"\s*:\s*\[\s*\]/.test(text)) return false;
  const [pid, leader] = ['pid', 'leader'].map((key) => new RegExp(`"${key}"\\s*:\\s*"(master@[^"]*)"`).exec(text)?.[1]);
  return pid !== undefined && (leader ? leader !== pid : !text.includes('"elected_time"'));
}

export const mesosAdapter: Adapter = {
  endpoints: ENDPOINTS,
  poll: pollEndpoints,
  getDefaultPort: (service) => (service ? 8080 : 5050),

  getBasePath: (pastedPath, service) =>
    pastedPath
      .replace(/\/+/g, '/')
      .replace(/\/$/, '')
      .replace(service ? MARATHON_PATH_SUFFIX : MASTER_PATH_SUFFIX, ''),

  isStandby(endpointName, text) {
    if (endpointName === 'metrics') return /"master\\?\/elected"\s*:\s*0/.test(text);
    return endpointName.startsWith('state') && isStandbyState(text);
  },

  identifyEndpoint(body) {
    const { slaves, frameworks, version, flags } = asObject(body);
    if (!Array.isArray(slaves)) return null;
    if (version !== undefined || flags !== undefined) return 'state';
    return frameworks === undefined ? 'slaves' : 'summary-agents';
  },

  parseCapture: (capture, simulator) => buildCluster(parseMasterState(capture), simulator),
};
