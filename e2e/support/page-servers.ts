import { test } from './page.ts';
import { type MockResponses, type ReplayServer, startReplayServer } from './replay.ts';
import { startVacancy, type VacancyServer } from './server.ts';

export interface TestServers {
  vacancy: VacancyServer;
  /** The replay server that `vacancy` polls. */
  scheduler: ReplayServer;
}

function registerServerHooks(flag: string, source: string | (() => MockResponses), args: string[]): TestServers {
  const servers = {} as TestServers;
  test.beforeAll(async () => {
    servers.scheduler = await startReplayServer(typeof source === 'string' ? source : source());
    servers.vacancy = await startVacancy([flag, servers.scheduler.url, ...args]);
  });
  test.afterAll(async () => {
    await servers.vacancy?.stop();
    await servers.scheduler?.stop();
  });
  return servers;
}

/** Serves a Mesos recording for one test file or group. The result's fields are set in `beforeAll`. */
export const serveMesosRecording = (source: string | (() => MockResponses), args: string[] = []): TestServers =>
  registerServerHooks('--mesos', source, args);

/** Serves a YARN recording in the same way, as the cluster "yarn". */
export const serveYarnRecording = (source: string): TestServers => registerServerHooks('--yarn', source, []);
