import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import type { Amounts, PendingCause, Probe, Scenario } from './scenario.ts';

export const RECORDINGS_DIRECTORY = fileURLToPath(new URL('../../../../../fixtures/yarn', import.meta.url));
const FILE_EXTENSION = '.json.gz';

/** A missing key is zero. `allocated` excludes `reserved`; a reserved container is still `pending`. */
interface Usage {
  allocated: Amounts;
  reserved: Amounts;
  pending: Amounts;
}

/** The scheduler's internal state, read from its Java objects. The default partition is `""`. */
export interface InternalState {
  partitions: Record<string, Usage & { total: Amounts; nodes: number }>;
  /** By full path, then partition. Parents include their children. Empty under FIFO. */
  queues: Record<string, Record<string, Usage & { guarantee?: Amounts; maximum?: Amounts }>>;
  /** By host, for the nodes that are registered with the scheduler. */
  nodes: Record<string, { partition: string; total: Amounts; allocated: Amounts; reserved: Amounts }>;
  apps: Record<string, { containers: number; pendingContainers: number }>;
}

export interface ProbeResult extends Probe {
  /** The number of containers requested. */
  asked: number;
  granted: number;
  /** How many of `granted` are on a non-exclusive label that the probe did not request. */
  borrowed: number;
  /** The size of the containers granted. */
  size?: Amounts;
  /** The ResourceManager's error message, if it rejected the application or the request. */
  rejected?: string;
}

/** The stored format of a file in fixtures/yarn; docs/lab.md documents its keys. */
export interface Recording {
  hadoop: string;
  scenario: Scenario;
  /** The body of each response with status 200, by path and query. */
  answers: Record<string, string>;
  /** The responses with any other status, by path and query. */
  failures: Record<string, { status: number; body: string }>;
  internal: InternalState;
  probes: ProbeResult[];
  waiting: { app: string; name: string; cause: PendingCause }[];
}

export function listRecordingNames(): string[] {
  return readdirSync(RECORDINGS_DIRECTORY)
    .filter((file) => file.endsWith(FILE_EXTENSION))
    .map((file) => basename(file, FILE_EXTENSION))
    .sort();
}

export function loadRecording(name: string): Recording {
  return JSON.parse(gunzipSync(readFileSync(join(RECORDINGS_DIRECTORY, name + FILE_EXTENSION))).toString());
}
