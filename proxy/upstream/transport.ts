import { once } from 'node:events';
import { get as getHttp, type IncomingHttpHeaders, type IncomingMessage } from 'node:http';
import { get as getHttps, type RequestOptions } from 'node:https';
import { pipeline, type Readable } from 'node:stream';
import type { ConnectionOptions } from 'node:tls';
import { createGunzip } from 'node:zlib';
import { NestingDepthChecker } from '../../src/core/model/nesting.ts';
import type { RequestLimits } from '../settings.ts';
import { createNestingLimitError, createSizeLimitError, TransportError, toTransportError } from './request-errors.ts';

export interface HttpResponse {
  status: number;
  location: string | null;
  /** The server requires Kerberos, and the request had no ticket. */
  requiresKerberos?: boolean;
  /** Empty unless the status is 200: an error page is never read, so it cannot leak into a message. */
  text: string;
  byteCount: number;
}

/** One GET, with no redirect followed. Throws TransportError. */
export type Transport = (url: URL, authorization: string | null) => Promise<HttpResponse>;

/** The credentials of one service. They are applied only to URLs under its configured addresses. */
export interface Credentials {
  isKerberos?: boolean;
  /** Called before each request. */
  getTlsOptions?(): Promise<ConnectionOptions | undefined>;
  /** Returns the headers and query parameters to add. Its errors are displayed, so they must contain no secret. */
  signRequest?(url: URL): Promise<{ headers?: Record<string, string>; query?: Record<string, string> }>;
  /** Called for every response. After a 401, returning true signs and sends the request once more. */
  handleResponse?(url: URL, status: number, headers: IncomingHttpHeaders): Promise<boolean>;
}

const CONNECT_TIMEOUT_MS = 5000;

/** Each request has a connection of its own: the peer may close a keep-alive connection just as it is reused. */
async function sendGetRequest(url: URL, options: RequestOptions): Promise<IncomingMessage> {
  const request = (url.protocol === 'https:' ? getHttps : getHttp)(url, { ...options, agent: false });
  const abortIfConnecting = (): void => {
    if (request.socket?.connecting) request.destroy(Object.assign(new Error(), { code: 'ETIMEDOUT' }));
  };
  // After a long parse, timers fire before the socket's connect event.
  const timer = setTimeout(() => setImmediate(abortIfConnecting), CONNECT_TIMEOUT_MS);
  // Once there is a response, its stream reports the errors.
  request.on('error', () => {});
  return (await once(request, 'response').finally(() => clearTimeout(timer)))[0];
}

export function createHttpTransport(limits: RequestLimits, credentials: Credentials = {}): Transport {
  async function sendSignedRequest(
    url: URL,
    authorization: string | null,
    signal: AbortSignal,
  ): Promise<[IncomingMessage, boolean]> {
    const signature = await credentials.signRequest?.(url);
    const target = new URL(url);
    const query = new URLSearchParams(signature?.query).toString();
    if (query) target.search += (target.search ? '&' : '') + query;
    const response = await sendGetRequest(target, {
      ...(await credentials.getTlsOptions?.()),
      headers: {
        accept: 'application/json',
        'accept-encoding': 'gzip',
        'user-agent': 'vacancy',
        ...(authorization && { authorization }),
        ...signature?.headers,
      },
      signal,
    });
    if (response.statusCode !== 200) response.destroy();
    const shouldRetry = await credentials.handleResponse?.(url, response.statusCode as number, response.headers);
    return [response, response.statusCode === 401 && shouldRetry === true];
  }

  return async (url, authorization) => {
    const timeoutController = new AbortController();
    const timer = setTimeout(() => timeoutController.abort(), limits.timeoutMs);
    let hasResponse = false;
    try {
      let [response, shouldRetry] = await sendSignedRequest(url, authorization, timeoutController.signal);
      if (shouldRetry) [response] = await sendSignedRequest(url, authorization, timeoutController.signal);
      hasResponse = true;
      const body = response.statusCode === 200 ? await readBody(response, limits.maxResponseBytes) : Buffer.alloc(0);
      return {
        status: response.statusCode as number,
        location: response.headers.location ?? null,
        requiresKerberos: !credentials.isKerberos && /\bnegotiate\b/i.test(response.headers['www-authenticate'] ?? ''),
        text: new TextDecoder().decode(body),
        byteCount: body.length,
      };
    } catch (error) {
      if (error instanceof TransportError) throw error;
      throw toTransportError(error, {
        hasResponse,
        timedOutAfterMs: timeoutController.signal.aborted ? limits.timeoutMs : null,
      });
    } finally {
      clearTimeout(timer);
    }
  };
}

async function readBody(body: IncomingMessage, maxBytes: number): Promise<Buffer> {
  const { headers } = body;
  if (Number(headers['content-length']) > maxBytes) {
    body.destroy();
    throw createSizeLimitError(maxBytes);
  }
  // The loop below sees the pipeline's errors.
  const stream: Readable = /gzip/i.test(String(headers['content-encoding']))
    ? pipeline(body, createGunzip({ chunkSize: 2 ** 20 }), () => {})
    : body;
  const chunks: Buffer[] = [];
  const nesting = new NestingDepthChecker();
  let byteCount = 0;
  for await (const chunk of stream) {
    byteCount += chunk.length;
    if (byteCount > maxBytes) throw createSizeLimitError(maxBytes);
    if (nesting.isTooDeep(chunk)) throw createNestingLimitError();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks, byteCount);
}
