import { getRequestListener } from '@hono/node-server';
import { Command } from 'commander';
import type { Connect, ViteDevServer } from 'vite';
import { createApp } from '../proxy/http/app.ts';
import { createLog } from '../proxy/log.ts';
import { startServices } from '../proxy/services.ts';
import { resolveServeSettings } from './serve-settings.ts';
import { addSourceOptions } from './sources.ts';

const SERVER_PATHS = /^\/(api\/|(metrics|healthz|readyz)($|\?))/;

/** Mounts the server's own app in Vite's. It reads the demo, or the source flags in VACANCY_SOURCES. */
export async function mountServerApp({ middlewares, httpServer }: ViteDevServer): Promise<void> {
  const flags = process.env.VACANCY_SOURCES?.match(/\S+/g) ?? [];
  const settings = await resolveServeSettings(addSourceOptions(new Command()).parse(flags, { from: 'user' }).opts());
  const log = createLog(settings.logLevel);
  const services = await startServices(settings, log, (error) =>
    log.fatal({ err: error }, 'the collector thread died'),
  );
  httpServer?.once('close', () => services.stop());
  const listener = getRequestListener(createApp(settings, services, log, null).fetch, { overrideGlobalObjects: false });
  const handleRequest: Connect.NextHandleFunction = (request, response, next) =>
    SERVER_PATHS.test(request.url ?? '') ? listener(request, response) : next();
  middlewares.use(handleRequest);
}
