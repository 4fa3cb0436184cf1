import { mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { type ReplayServer, startReplayServer } from '../../../e2e/support/replay.ts';
import { DEFAULT_LIMITS } from '../../settings.ts';
import { createHttpTransport } from '../transport.ts';
import { createCredentials } from './index.ts';
import type { AuthSettings } from './settings.ts';

// The exchange with a real KDC is tested in lab.
vi.mock('./kerberos.ts', () => ({ negotiateToken: async (target: string) => `ticket-for-${target}` }));

const directory = mkdtempSync(join(tmpdir(), 'vacancy-credentials-'));
const file = join(directory, 'secret');
let server: ReplayServer;

beforeEach(async () => {
  server = await startReplayServer({ '/nodes': '{}' });
});
afterEach(() => server.stop());
afterAll(() => rmSync(directory, { recursive: true }));

function createClient(auth: AuthSettings) {
  const transport = createHttpTransport(DEFAULT_LIMITS, createCredentials({ addresses: [], auth }));
  return async (path = '/nodes') => {
    await transport(new URL(server.url + path), null);
    return server.requests.at(-1);
  };
}

test.each<[AuthSettings, string | Buffer, string]>([
  // The example of RFC 7617.
  [{ type: 'basic', user: 'Aladdin', password: { file } }, 'open sesame\r\n', 'Basic QWxhZGRpbjpvcGVuIHNlc2FtZQ=='],
  [{ type: 'bearer', token: { file } }, 'a.b.c\n', 'Bearer a.b.c'],
  [{ type: 'bearer', token: { file } }, ' Bearer a.b.c \n\n', 'Bearer a.b.c'],
  [{ type: 'dcos', token: { file } }, Buffer.from('\ufeffa.b.c\r\n', 'utf16le'), 'token=a.b.c'],
  [{ type: 'dcos', token: { file } }, 'token=a.b.c', 'token=a.b.c'],
])('sends $type', async (auth, content, header) => {
  writeFileSync(file, content);
  expect((await createClient(auth)())?.headers.authorization).toBe(header);
});

test('takes a secret from a variable', async () => {
  vi.stubEnv('TEST_TOKEN', 'abc');
  expect((await createClient({ type: 'bearer', token: { env: 'TEST_TOKEN' } })())?.headers.authorization).toBe(
    'Bearer abc',
  );
});

test("adds user.name to the endpoint's query string", async () => {
  const request = await createClient({ type: 'simple', user: 'a&b=c' })('/nodes?states=RUNNING,NEW');
  expect(request?.path).toBe('/nodes?states=RUNNING,NEW&user.name=a%26b%3Dc');
});

test('uses a rotated secret for the very next request', async () => {
  const sendRequest = createClient({ type: 'bearer', token: { file } });
  writeFileSync(file, 'old');
  expect((await sendRequest())?.headers.authorization).toBe('Bearer old');
  writeFileSync(`${file}.new`, 'new');
  renameSync(`${file}.new`, file);
  expect((await sendRequest())?.headers.authorization).toBe('Bearer new');
});

test.each([
  [{ file: join(directory, 'absent') }, '', /absent: there is no such file.*path$/],
  [{ file: directory }, '', /name a regular file/],
  [{ file }, '\n', /secret: it is empty/],
  [{ file }, 'hunter2\nx-other: 1', /^(?!.*hunter2).*holds more than a token/],
  [{ env: 'TEST_UNSET' }, '', /the variable TEST_UNSET: it is unset/],
])('sends nothing where %j gives no token', async (token, content, cause) => {
  writeFileSync(file, content);
  await expect(createClient({ type: 'bearer', token })()).rejects.toThrow(cause);
  expect(server.requests).toEqual([]);
});

describe('SPNEGO', () => {
  const auth = { type: 'kerberos', service: 'HTTP' } as const;
  const TICKET = 'Negotiate ticket-for-HTTP@127.0.0.1';
  const COOKIE = 'hadoop.auth="u=vacancy&e=1&s=x="';
  const listSentCredentials = () => server.requests.map(({ headers }) => headers.authorization ?? headers.cookie);
  const successResponse = { status: 200, body: '{}', headers: { 'set-cookie': `${COOKIE}; Path=/; HttpOnly` } };
  const challenge = {
    status: 401,
    headers: { 'www-authenticate': 'Negotiate', 'set-cookie': 'hadoop.auth=; HttpOnly' },
  };

  test('reuses the cookie, and gets a new ticket when it expires', async () => {
    const sendRequest = createClient(auth);
    server.setResponses(() => (server.requests.length === 3 ? challenge : successResponse));
    for (let requestIndex = 0; requestIndex < 4; requestIndex++) await sendRequest();
    expect(listSentCredentials()).toEqual([TICKET, COOKIE, COOKIE, TICKET, COOKIE]);
  });

  test('does not repeat a refused ticket', async () => {
    server.setResponses(() => challenge);
    await createClient(auth)();
    expect(listSentCredentials()).toEqual([TICKET]);
  });

  test("does not send one replica's cookie to another", async () => {
    const sendRequest = createClient(auth);
    server.setResponses(() => successResponse);
    await sendRequest();
    await server.stop();
    server = await startReplayServer({ '/nodes': '{}' });
    await sendRequest();
    expect(listSentCredentials()).toEqual([TICKET]);
  });
});
