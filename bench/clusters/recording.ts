/** Scales up a recording of a Mesos master by replicating every agent and task with new identifiers. */

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';

type JsonObject = Record<string, unknown>;

const REPLICATED_LISTS = new Set(['slaves', 'tasks', 'executors', 'offers', 'slave_ids']);
const SUM_KEY_PATTERN =
  /resources$|^(quota|allocated|offered|reserved)$|^TASK_|_slaves$|^master\/(slaves|tasks)_|_(total|used)$/;

function multiplyNumbers(value: unknown, factor: number): unknown {
  if (typeof value === 'number') return value * factor;
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, multiplyNumbers(child, factor)]));
}

function copyWithNewIds(list: unknown[], copyIndex: number): unknown[] {
  const renamed = JSON.stringify(list)
    .replace(/-([SO])(\d+)"/g, (_, kind, idNumber) => `-${kind}${copyIndex * 100_000 + Number(idNumber)}"`)
    .replace(/"hostname":"([^".]+)/g, `"hostname":"$1${'abcdefghij'[copyIndex]}`);
  return JSON.parse(renamed);
}

function replicateBody(body: JsonObject, factor: number): JsonObject {
  const entries = Object.entries(body).map(([key, value]) => {
    if (!Array.isArray(value)) return [key, SUM_KEY_PATTERN.test(key) ? multiplyNumbers(value, factor) : value];
    if (REPLICATED_LISTS.has(key))
      return [key, Array.from({ length: factor }, (_, copyIndex) => copyWithNewIds(value, copyIndex)).flat()];
    return [key, value.map((item) => (typeof item === 'object' ? replicateBody(item, factor) : item))];
  });
  return Object.fromEntries(entries);
}

/** Returns null if `directory` has no response for `path`. */
export function readReplicatedResponse(directory: string, path: string, factor: number): string | null {
  const file = join(directory, `${path.replace(/^\/(master\/)?|\?.*/g, '').replaceAll('/', '-')}.json.gz`);
  if (!existsSync(file)) return null;
  // Attributes are encoded in base64, because JSON.parse would drop their duplicate keys.
  const text = gunzipSync(readFileSync(file))
    .toString()
    .replace(/"attributes":(\{[^}]*\})/g, (_, object) => `"attributes":"${btoa(object)}"`);
  return JSON.stringify(replicateBody(JSON.parse(text), factor)).replace(
    /"attributes":"([^"]*)"/g,
    (_, encoded) => `"attributes":${atob(encoded)}`,
  );
}

/** Deactivates `agentCount` agents, so that a static recording differs at each refresh. */
export function deactivateAgents(text: string, agentCount: number): string {
  let remainingCount = agentCount;
  return text.replace(/"active":true,"deactivated":false/g, (match) =>
    remainingCount-- > 0 ? '"active":false,"deactivated":true' : match,
  );
}
