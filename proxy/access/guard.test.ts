import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Hono } from 'hono';
import { afterAll, beforeEach, expect, test, vi } from 'vitest';
import { createTokenGuard } from './guard.ts';

const TOKEN = 'correct+horse/battery=';
const OTHER_TOKEN = 'another-token-of-some-length';
const directory = mkdtempSync(join(tmpdir(), 'vacancy-guard-'));
const tokenPath = join(directory, 'token');
const log = { error: vi.fn(), warn: vi.fn() };

beforeEach(() => {
  vi.clearAllMocks();
  writeFileSync(tokenPath, `${TOKEN}\r\n`);
});
afterAll(() => rmSync(directory, { recursive: true }));

function createGuardedApp(basePath = '', frameAncestors: string[] = []) {
  const app = new Hono().route('/', createTokenGuard({ file: tokenPath }, { basePath, frameAncestors }, log));
  app.all('*', (context) => context.text('protected'));
  const signIn = (token: string, returnPath = '', headers = {}) =>
    app.request(`${basePath}/sign-in${returnPath}`, { method: 'POST', body: new URLSearchParams({ token }), headers });
  const fetchStatus = async (headers = {}, path = '/api/report') =>
    (await app.request(basePath + path, { headers })).status;
  return { app, signIn, fetchStatus };
}

const getSessionCookie = (response: Response) => response.headers.get('set-cookie')?.split(';')[0] as string;
const createBearerHeader = (token: string) => ({ authorization: `Bearer ${token}` });

test('accepts only the exact token as a bearer token', async () => {
  const { fetchStatus } = createGuardedApp();
  expect(await fetchStatus(createBearerHeader(TOKEN))).toBe(200);
  for (const invalidValue of ['', OTHER_TOKEN, TOKEN.slice(0, -1), `${TOKEN}x`, TOKEN.toUpperCase()]) {
    expect(await fetchStatus(createBearerHeader(invalidValue))).toBe(401);
  }
  expect(await fetchStatus({}, `/api/report?token=${encodeURIComponent(TOKEN)}`)).toBe(401);
});

test.each(['/', '/wall', '/metrics', '/api/status', '/assets/page.js', '/sign-inside'])('guards %s', async (path) => {
  expect(await createGuardedApp('/vacancy').fetchStatus({}, path)).toBe(401);
});

test('sends a browser the sign-in form, which redirects to the requested path', async () => {
  const { app, signIn } = createGuardedApp('/vacancy');
  const form = await app.request("/vacancy/c/prod/fit?cpus=1&where='<b>", { headers: { accept: 'text/html' } });
  expect(form.status).toBe(401);
  expect(await form.text()).toContain('action="/vacancy/sign-in/c/prod/fit?cpus=1&amp;where=%27%3Cb%3E"');
  const response = await signIn(TOKEN, '/c/prod/fit?cpus=1');
  expect([response.status, response.headers.get('location')]).toEqual([303, '/vacancy/c/prod/fit?cpus=1']);
});

test.each([
  ['', '/'],
  ['//example.com/', '/example.com/'],
  ['/\\example.com', '/example.com'],
])('after sign-in%s stays on this server', async (returnPath, location) => {
  expect((await createGuardedApp().signIn(TOKEN, returnPath)).headers.get('location')).toBe(location);
});

test('the cookie is not the token, is HttpOnly, and is valid on every replica', async () => {
  const response = await createGuardedApp('/vacancy').signIn(` ${TOKEN} `);
  expect(response.headers.get('set-cookie')).toMatch(
    /^vacancy-\w{8}=\w{64}; Max-Age=34560000; Path=\/vacancy; HttpOnly; SameSite=Lax$/,
  );
  const cookie = getSessionCookie(response);
  const replica = createGuardedApp('/vacancy');
  expect(await replica.fetchStatus({ cookie })).toBe(200);
  for (const invalidValue of [cookie.slice(0, -1), `${cookie.slice(0, -1)}é`, cookie.replace(/=.*/, '=')]) {
    expect(await replica.fetchStatus({ cookie: invalidValue })).toBe(401);
  }
});

test('behind TLS the cookie is secure, and crosses sites only where framing is allowed', async () => {
  const getCookieHeader = async (frameAncestors: string[]) =>
    (await createGuardedApp('', frameAncestors).signIn(TOKEN, '', { 'x-forwarded-proto': 'https' })).headers.get(
      'set-cookie',
    );
  expect(await getCookieHeader([])).toMatch(/Secure; SameSite=Lax$/);
  expect(await getCookieHeader(['https://grafana.example.com'])).toMatch(/Secure; SameSite=None; Partitioned$/);
});

test('an invalid token gets no cookie, and is neither shown nor logged', async () => {
  const { signIn } = createGuardedApp();
  const response = await signIn(OTHER_TOKEN);
  expect([response.status, response.headers.get('set-cookie')]).toEqual([401, null]);
  expect((await response.text()) + JSON.stringify(log.warn.mock.calls)).not.toContain(OTHER_TOKEN);
  expect((await signIn('x'.repeat(10_000))).status).toBe(413);
});

test('both tokens are valid during a rotation, and removing a token invalidates its cookie', async () => {
  const { signIn, fetchStatus } = createGuardedApp();
  const cookie = getSessionCookie(await signIn(TOKEN));
  writeFileSync(tokenPath, `${TOKEN}\n\n${OTHER_TOKEN}\n`);
  await expect.poll(() => fetchStatus(createBearerHeader(OTHER_TOKEN)), { timeout: 10_000 }).toBe(200);
  expect(await fetchStatus({ cookie })).toBe(200);
  writeFileSync(tokenPath, OTHER_TOKEN);
  await expect.poll(() => fetchStatus({ cookie }), { timeout: 10_000 }).toBe(401);
  expect(await fetchStatus(createBearerHeader(TOKEN))).toBe(401);
});

test('if the token file is unreadable, all requests are rejected and the cause is logged', async () => {
  rmSync(tokenPath);
  const { signIn, fetchStatus } = createGuardedApp();
  expect([await fetchStatus(createBearerHeader(TOKEN)), (await signIn('')).status]).toEqual([401, 401]);
  expect(log.error).toHaveBeenCalledExactlyOnceWith(expect.stringMatching(/no such file.*all requests are rejected/));
});
