import { type Context, Hono } from 'hono';
import {
  joinParamValues,
  MAX_TREND_POINTS,
  parseRouteParams,
  QUERY_ROUTES,
  ROUTES,
  type Route,
} from '../../src/core/api/routes.ts';
import { getErrorField } from '../../src/core/api/serialized-error.ts';
import { KNOWN_SUMMARIES_HEADER, type Status } from '../../src/core/api/status.ts';
import { capitalizeText } from '../../src/core/messages/format.ts';
import { InputError } from '../../src/core/model/errors.ts';
import type { Params } from '../../src/core/model/link.ts';
import { formatList } from '../../src/core/model/list.ts';
import { parseSwitch } from '../../src/core/queries/shared/parse-values.ts';
import type { StoredCapture } from '../history/capture-store.ts';
import { getSeriesKey } from '../history/sample.ts';
import type { ClusterMonitor } from '../monitor/cluster-monitor.ts';
import { ResponseBody } from '../response-body.ts';
import type { Services } from '../services.ts';
import { parseDuration } from '../settings.ts';
import { CACHE_CONTROL_IMMUTABLE, ERROR_KINDS_BY_NAME, NotFoundError, sendBody, sendError } from './respond.ts';
import { createStatusBodyCache, memoizeByStatus } from './status.ts';

/** How long a script waits for the first poll, or for the poll that follows an idle period. */
const API_CAPTURE_TIMEOUT_MS = 20_000;
/** Short, so that one slow cluster does not delay the page's other clusters. */
const STATUS_CAPTURE_TIMEOUT_MS = 2000;
/** Stands for the ID of the current capture in the path of a query. */
const LATEST_CAPTURE_ID = 'latest';

/** The routes under api/. */
export function createApiRoutes(services: Services, getStatus: () => Status): Hono {
  const { monitors, queries, reports } = services;
  const api = new Hono();
  const getStatusBodyCache = memoizeByStatus(createStatusBodyCache);

  const getMonitor = (context: Context): ClusterMonitor => {
    const name = context.req.param('name') as string;
    const monitor = monitors.get(name);
    if (monitor) return monitor;
    const clusterNames = formatList([...monitors.keys()], 12);
    throw new NotFoundError(`There is no cluster "${name.slice(0, 60)}"; this server has ${clusterNames}.`);
  };
  /** Waits only if there is no capture yet: a page shows the age of whichever capture it gets. */
  const waitForMonitor = async (context: Context): Promise<ClusterMonitor> => {
    const monitor = getMonitor(context);
    await monitor.waitForFreshCapture(monitor.getStatus().captureId ? 0 : API_CAPTURE_TIMEOUT_MS);
    return monitor;
  };

  const addRoute = (route: Route, handleRequest: (context: Context, params: Params) => Promise<Response>): void => {
    api.get(route.path.replace('{name}', ':name'), (context) =>
      handleRequest(context, parseRouteParams(route, context.req.queries())),
    );
  };

  api.get('/status', async (context) => {
    await services.waitForFreshCaptures(Math.min(STATUS_CAPTURE_TIMEOUT_MS, getStatus().refreshMs / 2));
    const getBody = getStatusBodyCache(getStatus());
    return sendBody(context, getBody(context.req.header(KNOWN_SUMMARIES_HEADER) ?? ''), { cacheControl: 'no-store' });
  });

  addRoute(ROUTES.report, async (context, params) => {
    const includesNodes = parseSwitch(params, 'nodes');
    await services.waitForFreshCaptures(API_CAPTURE_TIMEOUT_MS);
    return sendBody(context, await reports.getReport(monitors.values(), includesNodes));
  });

  api.get('/openapi.json', async (context) => context.json((await import('./openapi.ts')).buildOpenApiDocument()));

  for (const [name, route] of Object.entries(QUERY_ROUTES)) {
    addRoute(route, async (context, params) => {
      const monitor = getMonitor(context);
      const sendStaleError = (reason: string): Response =>
        sendError(context, 'stale', `${capitalizeText(name)} is not computed from stale or missing figures. ${reason}`);
      await monitor.waitForFreshCapture(API_CAPTURE_TIMEOUT_MS);
      const reasonBefore = monitor.getStaleReason();
      if (reasonBefore) return sendStaleError(reasonBefore);
      const capture = monitor.getCurrentCapture();
      const request = { clusterName: monitor.info.name, capture, name, params, isWrapped: false };
      const body = await queries.runQuery(request, context.req.raw.signal);
      // The capture may have become stale while the query was queued or waited for an on-demand endpoint.
      const reasonAfter = monitor.getStaleReason(capture);
      return reasonAfter ? sendStaleError(reasonAfter) : sendBody(context, body);
    });
  }

  api.get('/clusters/:name/captures/:id/queries/:query', async (context) => {
    const monitor = await waitForMonitor(context);
    const { id, query: name } = context.req.param();
    try {
      const capture = id === LATEST_CAPTURE_ID ? monitor.getCurrentCapture() : getCapture(monitor, id);
      const request = {
        clusterName: monitor.info.name,
        capture,
        name,
        params: joinParamValues(context.req.queries()),
        isWrapped: true,
      };
      return await sendBody(context, await queries.runQuery(request, context.req.raw.signal));
    } catch (error) {
      // Browsers log a 4xx or 5xx status as an error, which an incomplete filter expression is not.
      const { name: errorName, message } = error as Error;
      const kind = ERROR_KINDS_BY_NAME[errorName];
      if (kind !== 'input' && kind !== 'unknown') throw error;
      return sendError(context, kind, message, { status: 200, field: getErrorField(error as Error) });
    }
  });

  api.get('/clusters/:name/captures/:id', (context) => {
    const { manifest } = getCapture(getMonitor(context), context.req.param('id'));
    return sendBody(context, new ResponseBody(JSON.stringify(manifest)), { cacheControl: CACHE_CONTROL_IMMUTABLE });
  });

  api.get('/clusters/:name/responses/:digest', (context) => {
    const body = getMonitor(context).captures.findBody(context.req.param('digest'));
    if (!body) throw new NotFoundError('That response is no longer stored; api/status names the current capture.');
    return sendBody(context, new ResponseBody(body), { cacheControl: CACHE_CONTROL_IMMUTABLE });
  });

  api.get('/clusters/:name/details/:endpoint', async (context) =>
    sendBody(context, await reports.getDetail(await waitForMonitor(context), context.req.param('endpoint'))),
  );

  addRoute(ROUTES.snapshot, async (context) => {
    const monitor = await waitForMonitor(context);
    const { name, capturedAt } = monitor.getStatus();
    const body = await reports.getSnapshot(monitor);
    const timestamp = new Date(capturedAt ?? 0).toISOString().replace(/[:-]|\.\d+/g, '');
    const fileName = `vacancy-${name.replace(/[^\w.-]/g, '_')}-${timestamp}.json`;
    context.header('content-disposition', `attachment; filename="${fileName}"`);
    return sendBody(context, body);
  });

  addRoute(ROUTES.trend, async (context, { range = '6h', points = '120', tenant, partition }) => {
    if (!/^\d+$/.test(points) || Number(points) < 1 || Number(points) > MAX_TREND_POINTS) {
      throw new InputError(`points: write a whole number from 1 to ${MAX_TREND_POINTS}.`, 'points');
    }
    if (tenant !== undefined && partition !== undefined) {
      throw new InputError('A trend is stored per tenant or per partition; give either "tenant" or "partition".');
    }
    const partitionKey = partition === undefined ? null : getSeriesKey('partition', partition);
    const seriesKey = tenant === undefined ? partitionKey : getSeriesKey('tenant', tenant);
    const monitor = await waitForMonitor(context);
    const trend = await monitor.getTrend(seriesKey, parseDuration(range, 'range'), Number(points));
    return sendBody(context, new ResponseBody(JSON.stringify(trend)));
  });

  return api;
}

function getCapture(monitor: ClusterMonitor, captureId: string): StoredCapture {
  const capture = monitor.captures.findCapture(captureId);
  if (!capture) throw new NotFoundError('That capture is no longer stored; api/status names the current one.');
  return capture;
}
