/** A child process that serves one cluster from cached gzipped bodies, and the native UI. */

import { gzipSync } from 'node:zlib';
import { serve } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { createDemoClusters } from '../../demo/index.ts';
import { getOrCreate } from '../../src/core/model/lazy.ts';
import { type ClusterCommand, type ClusterProcessStatus, type Dataset, MARATHON_PREFIX } from './protocol.ts';
import { deactivateAgents, readReplicatedResponse } from './recording.ts';

const START_TIME = Date.UTC(2026, 0, 15, 15);
const STEP_MS = 10_000;

const [datasetJson = '', nativeUiDirectory] = process.argv.slice(2);
const { kind, options, recordingDirectory }: Dataset = JSON.parse(datasetJson);
const demoCluster = createDemoClusters(options).find((cluster) => cluster.kind === kind);
const recordedResponses = new Map<string, string | null>();
const gzippedBodies = new Map<string, Buffer<ArrayBuffer> | null>();
const status: ClusterProcessStatus = { port: 0, requestCounts: {} };
let currentStep = 0;

function buildResponse(path: string, step: number): string | null {
  if (recordingDirectory) {
    const text = getOrCreate(recordedResponses, path, () => readReplicatedResponse(recordingDirectory, path, 5));
    return text && deactivateAgents(text, step);
  }
  const service = path.startsWith(MARATHON_PREFIX) ? 'marathon' : undefined;
  const servicePath = service ? path.slice(MARATHON_PREFIX.length) : path;
  return demoCluster?.getResponse(servicePath, service, START_TIME + step * STEP_MS) ?? null;
}

function getGzippedBody(pathWithQuery: string, step: number): Buffer<ArrayBuffer> | null {
  return getOrCreate(gzippedBodies, `${step} ${pathWithQuery}`, () => {
    const [path = '', callback] = pathWithQuery.split('?jsonp=');
    const text = buildResponse(path, step);
    if (text === null) return null;
    // Given `leader_info`, the native UI would poll the host named there.
    return gzipSync(callback ? `${callback}(${text.replace('"leader_info":', '"omitted":')});` : text);
  });
}

const app = new Hono().get('*', (context, next) => {
  const { pathname, search } = new URL(context.req.url);
  const path = pathname + search;
  const body = getGzippedBody(path, currentStep);
  if (!body) return next();
  status.requestCounts[path] = (status.requestCounts[path] ?? 0) + 1;
  const contentType = context.req.query('jsonp') ? 'text/javascript' : 'application/json';
  return context.body(body, 200, { 'content-type': contentType, 'content-encoding': 'gzip' });
});
if (nativeUiDirectory) app.use(serveStatic({ root: nativeUiDirectory }));

serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0 }, ({ port }) => {
  status.port = port;
  process.send?.(status);
});

process.on('message', (command: ClusterCommand) => {
  if ('serveStep' in command) currentStep = command.serveStep;
  else {
    const paths = Object.keys(status.requestCounts).filter((path) => !path.includes('?jsonp='));
    for (let step = 1; step < command.prepareStepCount; step++) for (const path of paths) getGzippedBody(path, step);
  }
  process.send?.(status);
});
process.on('disconnect', () => process.exit());
