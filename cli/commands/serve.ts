import { fileURLToPath } from 'node:url';
import { loadWebFiles } from '../../proxy/http/pages.ts';
import { createLog } from '../../proxy/log.ts';
import { startServer } from '../../proxy/server.ts';
import { resolveServeSettings, type ServeOptions } from '../serve-settings.ts';
import { printText } from '../terminal/output.ts';

/** Runs until a signal stops it. */
export async function runServe(options: ServeOptions): Promise<number> {
  const settings = await resolveServeSettings(options);
  const log = createLog(settings.logLevel);
  const shutdown = Promise.withResolvers<number>();
  for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => shutdown.resolve(0));

  // The build puts this file in dist/node.
  const webFiles = loadWebFiles(fileURLToPath(new URL('../web', import.meta.url)));
  const onCrash = (error: Error): void => {
    log.fatal({ err: error }, 'the collector thread died; stopping, so that a supervisor can restart the server');
    shutdown.resolve(2);
  };
  const server = await startServer(settings, { log, webFiles, onCrash });
  log.info({ url: server.url, clusters: settings.clusters.map(({ name }) => name) }, 'listening');
  const isDemo = settings.clusters.every(({ origin }) => origin === 'demo');
  printText(`Vacancy${isDemo ? ' (demo)' : ''} is at ${server.url}`);

  const exitCode = await shutdown.promise;
  await server.stop();
  log.info('stopped');
  return exitCode;
}
