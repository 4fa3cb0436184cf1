import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { Hono } from 'hono';
import { getMimeType } from 'hono/utils/mime';
import type { Status } from '../../src/core/api/status.ts';
import { ResponseBody } from '../response-body.ts';
import type { Services } from '../services.ts';
import { CACHE_CONTROL_IMMUTABLE, CACHE_CONTROL_REVALIDATE, sendBody } from './respond.ts';
import { memoizeByStatus } from './status.ts';

/** Enough to poll a small cluster after an idle period. A large one is shown from its last capture, with its age. */
const PAGE_CAPTURE_TIMEOUT_MS = 150;
const STATIC_BROTLI_QUALITY = 9;

/** The files of the built page, by URL path. They are held in memory, so no request can name any other file. */
export type WebFiles = ReadonlyMap<string, ResponseBody>;

export function loadWebFiles(directory: string): WebFiles {
  const paths = readdirSync(directory, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return new Map(
    paths.map((path) => [
      `/${relative(directory, path).replaceAll(sep, '/')}`,
      new ResponseBody(readFileSync(path), STATIC_BROTLI_QUALITY),
    ]),
  );
}

/** Serves the static files, and index.html for each client-side route. */
export function createPageRoutes(files: WebFiles, basePath: string, services: Services, getStatus: () => Status): Hono {
  const template = new TextDecoder()
    .decode(files.get('/index.html')?.plain ?? undefined)
    .replace(/<base href="[^"]*"\s*\/?>/, `<base href="${basePath}/">`);
  const renderPage = memoizeByStatus((status) => {
    const json = JSON.stringify(status).replaceAll('<', '\\u003c');
    // A replacer function, because "$" in a cluster's text is special in a replacement string.
    const html = template.replace(
      '<!--status-->',
      () => `<script type="application/json" id="status">${json}</script>`,
    );
    return new ResponseBody(html);
  });
  // Compress ahead of the first request.
  for (const [path, body] of files) if (/\.(js|css)$/.test(path)) void body.getEncodedBytes('br');

  return new Hono().get('*', async (context) => {
    const path = context.req.path.slice(basePath.length) || '/';
    const file = path === '/index.html' ? undefined : files.get(path);
    // Vite puts a content hash in each file name under assets/.
    const cacheControl = path.startsWith('/assets/') ? CACHE_CONTROL_IMMUTABLE : CACHE_CONTROL_REVALIDATE;
    if (file)
      return sendBody(context, file, { contentType: getMimeType(path) ?? 'application/octet-stream', cacheControl });
    // A node ID under /c/ may contain dots. Any other path with a dot names a missing file.
    const isFilePath = path.includes('.') && !path.startsWith('/c/') && path !== '/index.html';
    if (isFilePath || /^\/+(api|assets)(\/|$)/.test(path)) return context.notFound();
    await services.waitForFreshCaptures(PAGE_CAPTURE_TIMEOUT_MS);
    return sendBody(context, renderPage(getStatus()), {
      contentType: 'text/html; charset=utf-8',
      cacheControl: 'no-store',
    });
  });
}
