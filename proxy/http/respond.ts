import { Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import type { Context } from 'hono';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { ERROR_KINDS, type ErrorKind } from '../../src/core/api/error-kinds.ts';
import type { ContentEncoding, ResponseBody } from '../response-body.ts';

const JSON_TYPE = 'application/json; charset=utf-8';
/** Private, so that a shared cache never serves an authenticated response to another client. */
export const CACHE_CONTROL_REVALIDATE = 'private, no-cache';
export const CACHE_CONTROL_IMMUTABLE = 'private, max-age=31536000, immutable';

const MIN_COMPRESSED_BYTES = 512;
const COMPRESSIBLE_TYPES = /^text\/|json|javascript|svg/;

/** Sends `body` in the best encoding that the client accepts, or 304 if the client's ETag matches. */
export async function sendBody(
  context: Context,
  body: ResponseBody,
  { contentType = JSON_TYPE, cacheControl = CACHE_CONTROL_REVALIDATE } = {},
): Promise<Response> {
  const cacheHeaders = { etag: `W/"${body.digest}"`, 'cache-control': cacheControl, vary: 'Accept-Encoding' };
  if (context.req.header('if-none-match')?.includes(`"${body.digest}"`)) return context.body(null, 304, cacheHeaders);

  const headers = { ...cacheHeaders, 'content-type': contentType };
  const isCompressible =
    !body.plain || (body.plain.length >= MIN_COMPRESSED_BYTES && COMPRESSIBLE_TYPES.test(contentType));
  const encoding = isCompressible ? selectEncoding(context.req.header('accept-encoding') ?? '') : undefined;
  if (encoding) {
    const bytes = (await body.getEncodedBytes(encoding)) as Uint8Array<ArrayBuffer>;
    return context.body(bytes, 200, { ...headers, 'content-encoding': encoding });
  }
  if (body.plain) return context.body(body.plain as Uint8Array<ArrayBuffer>, 200, headers);
  const decompressed = createGunzip({ chunkSize: 2 ** 18 }).end(await body.getEncodedBytes('gzip'));
  return context.body(Readable.toWeb(decompressed) as ReadableStream, 200, headers);
}

function selectEncoding(acceptEncoding: string): ContentEncoding | undefined {
  const items = acceptEncoding.toLowerCase().replaceAll(' ', '').split(',');
  const isAccepted = (encoding: ContentEncoding): boolean =>
    items.some((item) => item.split(';')[0] === encoding && !/;q=0(\.0*)?$/.test(item));
  return (['br', 'gzip'] as const).find(isAccepted);
}

/** `field` names the invalid parameter of an `input` error. `status` defaults to that of `kind`. */
export const sendError = (
  context: Context,
  kind: ErrorKind,
  message: string,
  { field, status = ERROR_KINDS[kind].status }: { field?: string; status?: ContentfulStatusCode } = {},
): Response => context.json({ error: { kind, message, field } }, status, { 'cache-control': 'no-store' });

/** HTTP 404. */
export class NotFoundError extends Error {
  override readonly name = 'NotFoundError';
}

/** By error name, since an error from a worker thread loses its class. */
export const ERROR_KINDS_BY_NAME: Record<string, ErrorKind> = {
  InputError: 'input',
  NotFoundError: 'not-found',
  BusyError: 'busy',
  QueryTimeoutError: 'timeout',
  MissingDataError: 'unknown',
  ResponseError: 'unknown',
};
