/** Starts server processes on loopback. Each is stopped when the current test finishes. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { onTestFinished, vi } from 'vitest';
import { startVacancy, type VacancyServer } from '../support/server.ts';
import { writeConfig, writeTextFile } from './temporary-files.ts';

export async function startVacancyWithConfig(directory: string, config: object): Promise<VacancyServer> {
  const vacancy = await startVacancy(['--config', writeConfig(directory, config)]);
  onTestFinished(async () => void (await vacancy.stop()));
  return vacancy;
}

export async function startServerProcess(program: string, args: string[], port: number): Promise<void> {
  const child = spawn(program, args, { env: { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` } });
  let log = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (log += text));
  await once(child, 'spawn');
  const closeEvent = once(child, 'close');
  onTestFinished(async () => {
    child.kill();
    await closeEvent;
  });
  const checkConnection = async (): Promise<void> => {
    const socket = connect(port, '127.0.0.1');
    await once(socket, 'connect').catch(() =>
      Promise.reject(new Error(`${program} is not listening on port ${port}:\n${log}`)),
    );
    socket.destroy();
  };
  await vi.waitFor(checkConnection, { timeout: 30_000 });
}

/** `httpBlock` is the content of nginx's http block, and must listen on `port`. */
export function startNginx(directory: string, httpBlock: string, port: number): Promise<void> {
  const temporaryPaths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (kind) => `${kind}_temp_path ${directory}/${kind};`,
  );
  const mainConfig = `daemon off; master_process off; pid ${directory}/nginx.pid; events {}
    http { access_log ${directory}/access.log; ${temporaryPaths.join(' ')}\n${httpBlock}\n}`;
  return startServerProcess(
    'nginx',
    ['-p', directory, '-e', 'stderr', '-c', writeTextFile(directory, 'nginx.conf', mainConfig)],
    port,
  );
}
