import { asObject, asObjects, asString, type JsonObject } from '../../../model/json.ts';

export type MaintenanceMatcher = (host: string, pid: string | null) => boolean;

/** Returns a predicate for the agents that have a window in `status`, the body of /maintenance/status. */
export function createMaintenanceMatcher(status: JsonObject | null): MaintenanceMatcher {
  const machineIds = asObjects(status?.draining_machines).map(({ id }) => asObject(id));
  if (machineIds.length === 0) return () => false;
  const machineKeys = new Set(
    machineIds.map(({ hostname, ip }) => `${asString(hostname)?.toLowerCase() ?? ''} ${asString(ip) ?? ''}`),
  );
  const hostnames = new Set(machineIds.map(({ hostname }) => asString(hostname)?.toLowerCase()));
  // A machine id has a host name, an IP address or both, and each one that it has must match.
  return (host, pid) => {
    const hostname = host.toLowerCase();
    const ip = /@(.*):/.exec(pid ?? '')?.[1];
    if (ip === undefined) return hostnames.has(hostname);
    return [`${hostname} ${ip}`, `${hostname} `, ` ${ip}`].some((key) => machineKeys.has(key));
  };
}
