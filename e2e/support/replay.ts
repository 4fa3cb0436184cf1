import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { loadResponses, type MockResponse } from '../../src/core/adapters/testing/load-responses.ts';

/** By path, with or without its query; or a function of the path and query, where null is 404. */
export type MockResponses = Record<string, MockResponse> | ((pathWithQuery: string) => MockResponse | null);

/** A number is that HTTP status. */
export type Fault =
  | 'hang'
  | 'slow'
  | 'cut-off'
  | 'short'
  | 'oversized'
  | 'html'
  | 'redirect-loop'
  | number
  | Exclude<MockResponse, string>;

export interface ReplayServer {
  url: string;
  /** Every request so far. */
  requests: { method: string; path: string; headers: IncomingHttpHeaders }[];
  /** The peak number of concurrent requests for a single path. */
  maxInFlightCount: number;
  /** The delay before each response. */
  delayMs: number;
  /** Restricts `delayMs` to the matching requests. */
  delayedPaths: RegExp;
  /** Injects `fault` on requests that match `paths` (default: all). Null clears it. */
  setFault(fault: Fault | null, paths?: RegExp): void;
  /** Replaces the responses for all later requests. */
  setResponses(source: string | MockResponses): void;
  /** Refuses connections until `resume`, which listens on the same port again. */
  stop(): Promise<void>;
  resume(): Promise<void>;
}

function findResponse(responses: MockResponses, pathWithQuery: string): MockResponse | null {
  if (typeof responses === 'function') return responses(pathWithQuery);
  // A Mesos master also serves its endpoints under /master.
  const normalizedPath = pathWithQuery.replace(/^\/master(?=\/)/, '');
  const [path = ''] = normalizedPath.split('?');
  const key =
    [normalizedPath, path].find((candidate) => candidate in responses) ??
    Object.keys(responses).find((candidate) => candidate.startsWith(`${path}?`));
  return key === undefined ? null : (responses[key] as MockResponse);
}

/** Starts a mock scheduler on a loopback port, under the path `prefix`. Like the real ones, it gzips large bodies. */
export async function startReplayServer(
  source: string | MockResponses,
  { prefix = '', gzip = true } = {},
): Promise<ReplayServer> {
  let responses: MockResponses;
  let activeFault: { fault: Fault; paths: RegExp } | null = null;
  let gzipCache = new Map<string, Buffer>();
  const inFlightCounts = new Map<string, number>();

  const server = createServer(async (request, response) => {
    const { url: path = '', method = '', headers } = request;
    replay.requests.push({ method, path, headers });
    inFlightCounts.set(path, (inFlightCounts.get(path) ?? 0) + 1);
    replay.maxInFlightCount = Math.max(replay.maxInFlightCount, inFlightCounts.get(path) as number);
    response.once('close', () => inFlightCounts.set(path, (inFlightCounts.get(path) as number) - 1));
    if (replay.delayMs > 0 && replay.delayedPaths.test(path)) await sleep(replay.delayMs);

    const mockResponse = (path.startsWith(prefix) ? findResponse(responses, path.slice(prefix.length)) : null) ?? {
      status: 404,
    };
    if (activeFault?.paths.test(path))
      return sendFault(activeFault.fault, response, path, typeof mockResponse === 'string' ? mockResponse : '{}');
    if (typeof mockResponse !== 'string') return sendFault(mockResponse, response, path, '');
    response.setHeader('content-type', 'application/json');
    if (!gzip || mockResponse.length < 1024 || !headers['accept-encoding']?.includes('gzip'))
      return response.end(mockResponse);
    const body = gzipCache.get(mockResponse) ?? gzipSync(mockResponse);
    if (typeof responses !== 'function') gzipCache.set(mockResponse, body);
    response.setHeader('content-encoding', 'gzip').end(body);
  });

  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const replay: ReplayServer = {
    url: `http://127.0.0.1:${port}${prefix}`,
    requests: [],
    maxInFlightCount: 0,
    delayMs: 0,
    delayedPaths: /./,
    setFault(fault, paths = /./) {
      activeFault = fault === null ? null : { fault, paths };
    },
    setResponses(nextSource) {
      responses = typeof nextSource === 'string' ? loadResponses(nextSource) : nextSource;
      gzipCache = new Map();
    },
    async stop() {
      const closed = new Promise((resolveClose) => server.close(resolveClose));
      server.closeAllConnections();
      await closed;
    },
    async resume() {
      await once(server.listen(port, '127.0.0.1'), 'listening');
    },
  };
  replay.setResponses(source);
  return replay;
}

const GZIPPED_MIB_OF_SPACES = gzipSync(Buffer.alloc(2 ** 20, ' '));

function sendFault(fault: Fault, response: ServerResponse, path: string, body: string): void {
  const firstHalf = body.slice(0, body.length / 2);
  if (typeof fault === 'number') response.writeHead(fault).end(`Error ${fault}`);
  else if (typeof fault === 'object') response.writeHead(fault.status, fault.headers).end(fault.body);
  else if (fault === 'html') response.setHeader('content-type', 'text/html').end('<html><h1>Sign in</h1></html>');
  else if (fault === 'redirect-loop') response.writeHead(307, { location: path }).end();
  else if (fault === 'short') response.end(firstHalf);
  else if (fault === 'cut-off') response.write(firstHalf, () => response.destroy());
  else if (fault === 'oversized') {
    // 1 MB compressed, 1 GiB decompressed.
    response.setHeader('content-encoding', 'gzip').end(Buffer.concat(Array(1024).fill(GZIPPED_MIB_OF_SPACES)));
  } else if (fault === 'slow') {
    const writeTimer = setInterval(() => response.write(' '), 20);
    response.once('close', () => clearInterval(writeTimer));
  }
}
