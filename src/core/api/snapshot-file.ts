/** Reads and writes snapshot files. Every response body that is read passes its endpoint's allow-list. */
import { ADAPTERS } from '../adapters/index.ts';
import type { Capture, EndpointResponse } from '../model/capture.ts';
import { EMPTY_HISTORY } from '../model/capture.ts';
import { InputError, MissingDataError, ResponseError } from '../model/errors.ts';
import { MAX_NESTING_DEPTH, NestingDepthChecker } from '../model/nesting.ts';
import { decodeFile } from './decode-file.ts';
import {
  createNewerReleaseError,
  deserializeSnapshot,
  isSnapshotJson,
  type SnapshotContent,
  serializeSnapshot,
} from './snapshot-format.ts';

/** Just below the maximum string length of JavaScript engines. */
export const MAX_SNAPSHOT_BYTES = 500 * 2 ** 20;

export const createSnapshotTooLargeError = (): InputError =>
  new InputError(`The file is larger than the limit of ${MAX_SNAPSHOT_BYTES / 2 ** 20} MiB.`);

export type Snapshot = SnapshotContent & Pick<Capture, 'id'>;

export const formatSnapshotFile = (capture: Capture & { demo?: boolean }): string =>
  serializeSnapshot({ ...capture, demo: capture.demo ?? false });

/** Tests the magic number, because the file name is unreliable. */
export const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

/** Supports only single-member gzip data, as `DecompressionStream` does. Throws InputError. */
export async function decompressIfGzip(bytes: Uint8Array<ArrayBuffer>): Promise<Uint8Array> {
  if (!isGzip(bytes)) return bytes;
  let byteCount = 0;
  const sizeLimiter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      byteCount += chunk.length;
      if (byteCount > MAX_SNAPSHOT_BYTES) throw createSnapshotTooLargeError();
      controller.enqueue(chunk);
    },
  });
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip')).pipeThrough(sizeLimiter);
  try {
    return new Uint8Array(await new Response(stream).arrayBuffer());
  } catch {
    if (byteCount > MAX_SNAPSHOT_BYTES) throw createSnapshotTooLargeError();
    throw new InputError(
      'The gzip data is truncated, corrupt or concatenated; copy the file again, or decompress it with gunzip.',
    );
  }
}

/**
 * Parses a snapshot, or a single response saved from a scheduler, as the cluster `clusterName`. A single response has
 * no timestamp, so it gets `savedAtMs`. Throws InputError or ResponseError.
 */
export function parseSnapshotFile(content: Uint8Array | string, clusterName: string, savedAtMs = Date.now()): Snapshot {
  if (content.length > MAX_SNAPSHOT_BYTES) throw createSnapshotTooLargeError();
  if (typeof content !== 'string' && isGzip(content)) {
    throw new InputError('The file is compressed with gzip; decompress it with "gunzip < FILE > snapshot.json".');
  }
  const text = (typeof content === 'string' ? content : decodeFile(content)).trim();
  const json = parseFileText(text);
  const snapshot = scrubResponses(
    isSnapshotJson(json) ? deserializeSnapshot(json) : wrapSingleResponse(json, text, clusterName, savedAtMs),
  );
  return {
    ...snapshot,
    id: `snapshot-${snapshot.fetchedAt.toString(36)}-${text.length.toString(36)}`,
    cluster: clusterName,
  };
}

/** Returns the stored response of an on-demand endpoint. Throws MissingDataError if the snapshot has none. */
export function getStoredResponse({ responses, failures }: Capture, endpoint: string): EndpointResponse {
  if (Object.hasOwn(responses, endpoint)) return responses[endpoint] as EndpointResponse;
  const cause = Object.hasOwn(failures, endpoint)
    ? `: ${failures[endpoint]?.message}`
    : '; create one with "vacancy capture"';
  throw new MissingDataError(`The snapshot has no response of the endpoint "${endpoint.slice(0, 40)}"${cause}.`);
}

function assertNestingDepth(text: string): void {
  if (!new NestingDepthChecker().isTooDeep(new TextEncoder().encode(text))) return;
  throw new InputError(
    `The file nests deeper than the limit of ${MAX_NESTING_DEPTH} levels; check that it is a snapshot.`,
  );
}

function parseFileText(text: string): unknown {
  assertNestingDepth(text);
  try {
    return JSON.parse(text);
  } catch {
    if (text === '') throw new InputError('The file is empty; save it again.');
    if (text.startsWith('<')) {
      throw new InputError('The file is HTML or XML, not JSON; save it with the header "Accept: application/json".');
    }
    if (text.startsWith('HTTP/')) throw new InputError('The file starts with HTTP headers; save only the body.');
    if (/^[{[]/.test(text)) throw new InputError("The file's JSON is cut off or malformed; save it again.");
    throw new InputError("The file is not JSON; use a snapshot or a scheduler's saved response.");
  }
}

function wrapSingleResponse(json: unknown, text: string, cluster: string, savedAtMs: number): SnapshotContent {
  for (const [kind, adapter] of Object.entries(ADAPTERS)) {
    const endpoint = adapter.identifyEndpoint(json);
    if (endpoint === null) continue;
    if (adapter.isStandby(endpoint, text)) {
      throw new InputError("The file is a standby's response, which has no cluster state; save the leader's.");
    }
    const responses = { [endpoint]: { text, fetchedAt: savedAtMs, byteCount: text.length } };
    return {
      cluster,
      kind,
      fetchedAt: savedAtMs,
      demo: false,
      responses,
      failures: {},
      history: EMPTY_HISTORY,
      shapes: [],
    };
  }
  throw new InputError(
    'The file is neither a snapshot nor a scheduler\'s list of nodes; create a snapshot with "vacancy capture".',
  );
}

/**
 * Applies the current allow-lists, because the release that wrote the file may have kept more fields. Unknown endpoints
 * are dropped, and an invalid response of an optional endpoint becomes a failure, as it does in a poll.
 */
function scrubResponses(snapshot: SnapshotContent): SnapshotContent {
  const adapter = Object.hasOwn(ADAPTERS, snapshot.kind) ? ADAPTERS[snapshot.kind] : undefined;
  if (!adapter) throw createNewerReleaseError();
  const responses: Capture['responses'] = {};
  const failures: Capture['failures'] = {};
  for (const [name, { scrub, isEssential }] of Object.entries(adapter.endpoints)) {
    const failure = snapshot.failures[name];
    if (failure) failures[name] = failure;
    const response = snapshot.responses[name];
    if (!response) continue;
    assertNestingDepth(response.text);
    try {
      responses[name] = { ...response, text: scrub(response.text) };
    } catch (error) {
      if (isEssential || !(error instanceof ResponseError)) throw error;
      failures[name] = { kind: 'failed', message: error.message };
    }
  }
  return { ...snapshot, responses, failures };
}
