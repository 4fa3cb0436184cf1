import { Hono } from 'hono';
import type { Logger } from 'pino';
import { getErrorField } from '../../src/core/api/serialized-error.ts';
import type { Status } from '../../src/core/api/status.ts';
import { createTokenGuard } from '../access/guard.ts';
import { createSecurityHeaders, rejectCrossSiteRequests } from '../access/headers.ts';
import { getTokenSecret } from '../access/policy.ts';
import { createMetricsHandler } from '../metrics/route.ts';
import type { Services } from '../services.ts';
import type { Settings } from '../settings.ts';
import { createApiRoutes } from './api.ts';
import { createHostCheck } from './host.ts';
import { createPageRoutes, type WebFiles } from './pages.ts';
import { ERROR_KINDS_BY_NAME, sendError } from './respond.ts';

/** The whole HTTP interface. `webFiles` is null in development, where Vite serves the page. */
export function createApp(settings: Settings, services: Services, log: Logger, webFiles: WebFiles | null): Hono {
  const { basePath, refreshMs } = settings;
  const build = webFiles?.get('/index.html')?.digest ?? 'development';
  const getStatus = (): Status => ({
    build,
    refreshMs,
    clusters: [...services.monitors.values()].map((monitor) => monitor.getStatus()),
  });
  const app = new Hono().use(createSecurityHeaders(settings.frameAncestors));

  if (log.isLevelEnabled('debug')) {
    app.use(async (context, next) => {
      const startedAt = performance.now();
      await next();
      // The query string is omitted, since it may contain secrets.
      log.debug(
        { path: context.req.path, status: context.res.status, ms: Math.round(performance.now() - startedAt) },
        'request',
      );
    });
  }

  // Probes precede the access checks and reveal no cluster data: load balancers send any Host and no token.
  for (const prefix of new Set(['', basePath])) {
    app.get(`${prefix}/healthz`, (context) => context.text('ok\n'));
    app.get(`${prefix}/readyz`, (context) =>
      getStatus().clusters.some(({ captureId }) => captureId)
        ? context.text('ready\n')
        : context.text('no cluster has responded yet\n', 503),
    );
  }

  const token = getTokenSecret(settings.access);
  // A DNS-rebound host name gets no cookie, so with a token the Host check applies only if hosts are configured.
  if (!token || settings.allowedHosts.length > 0) app.use(createHostCheck(settings));
  if (token) app.route('/', createTokenGuard(token, settings, log));
  app.use(async (context, next) => {
    if (context.req.method === 'GET' || context.req.method === 'HEAD') return next();
    context.header('allow', 'GET, HEAD');
    return sendError(context, 'method', 'The API is read-only; use GET.');
  });

  if (basePath) {
    for (const path of ['/', basePath])
      app.get(path, (context) => context.redirect(`${basePath}/${new URL(context.req.url).search}`));
  }
  app.use(`${basePath}/api/*`, rejectCrossSiteRequests);
  app.get(`${basePath}/metrics`, rejectCrossSiteRequests, createMetricsHandler(services));
  app.route(`${basePath}/api`, createApiRoutes(services, getStatus));
  if (webFiles) app.route(`${basePath}/`, createPageRoutes(webFiles, basePath, services, getStatus));

  app.notFound((context) =>
    sendError(context, 'not-found', `This path does not exist; the dashboard is at ${basePath}/.`),
  );
  app.onError((error, context) => {
    if (context.req.raw.signal.aborted && error.name === 'AbortError') return context.body(null, 408);
    const kind = ERROR_KINDS_BY_NAME[error.name];
    if (kind) return sendError(context, kind, error.message, { field: getErrorField(error) });
    log.error({ err: error, path: context.req.path }, 'request failed');
    return sendError(context, 'internal', "The request failed with an internal error; the server's log has the cause.");
  });
  return app;
}
