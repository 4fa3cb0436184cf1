import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { getRequestListener } from '@hono/node-server';
import type { Logger } from 'pino';
import { InputError } from '../src/core/model/errors.ts';
import { createApp } from './http/app.ts';
import type { WebFiles } from './http/pages.ts';
import { startServices } from './services.ts';
import type { Settings } from './settings.ts';

export interface RunningServer {
  /** The dashboard's URL, with its base path and a trailing slash. */
  url: string;
  /** Waits up to `DRAIN_TIMEOUT_MS` for requests in flight. */
  stop(): Promise<void>;
}

const DRAIN_TIMEOUT_MS = 3000;
/** Longer than load balancers keep an idle connection, so that they never reuse one that we are closing. */
const KEEP_ALIVE_MS = 75_000;

const LISTEN_ERROR_MESSAGES: Record<string, string> = {
  EADDRINUSE: 'the port is in use',
  EACCES: 'this account may not use the port',
  EADDRNOTAVAIL: 'this machine has no such address',
  ENOTFOUND: 'the host name does not resolve',
};

/** `onCrash` is called if the collector thread dies, after which no cluster is polled. */
export async function startServer(
  settings: Settings,
  { log, webFiles, onCrash }: { log: Logger; webFiles: WebFiles | null; onCrash(error: Error): void },
): Promise<RunningServer> {
  const { host, port } = settings.listen;
  const urlHost = host.includes(':') ? `[${host}]` : host;
  const services = await startServices(settings, log, onCrash);
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS });
  try {
    server.on('request', getRequestListener(createApp(settings, services, log, webFiles).fetch));
    await once(server.listen(port, host), 'listening').catch(({ code, message }) => {
      const cause = LISTEN_ERROR_MESSAGES[code] ?? message;
      throw new InputError(`Cannot listen on ${urlHost}:${port}: ${cause}; choose another with --listen.`);
    });
  } catch (error) {
    await services.stop();
    throw error;
  }
  return {
    url: `http://${urlHost}:${(server.address() as AddressInfo).port}${settings.basePath}/`,
    async stop() {
      const closed = new Promise((resolve) => server.close(resolve));
      const idleCloseTimer = setInterval(() => server.closeIdleConnections(), 50);
      await Promise.race([closed, sleep(DRAIN_TIMEOUT_MS, undefined, { ref: false })]);
      clearInterval(idleCloseTimer);
      server.closeAllConnections();
      await services.stop();
    },
  };
}
