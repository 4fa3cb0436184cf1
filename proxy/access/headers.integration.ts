import { request } from 'undici';
import { expect, onTestFinished, test } from 'vitest';
import { startVacancy } from '../../e2e/support/server.ts';
import { startTestServer } from '../../e2e/support/test-servers.ts';

test('every response forbids framing, MIME sniffing, referrers, and inline or cross-origin content', async () => {
  const { url } = await startTestServer('--demo');
  for (const path of ['/', '/api/report', '/api/absent', '/metrics', '/healthz', '/favicon.svg']) {
    const { headers } = await fetch(url + path);
    expect(Object.fromEntries(headers), path).toMatchObject({
      'content-security-policy': expect.stringMatching(
        /^default-src 'none'(; [a-z-]+ 'self')+; frame-ancestors 'none'$/,
      ),
      'cross-origin-resource-policy': 'same-origin',
      'referrer-policy': 'no-referrer',
      'x-content-type-options': 'nosniff',
      'x-frame-options': 'DENY',
    });
    expect(headers.get('access-control-allow-origin')).toBeNull();
  }
});

test('cross-site navigation is allowed, and cross-site subresource requests are rejected', async () => {
  const { url } = await startTestServer('--demo');
  const fetchStatus = async (path: string, destination: string) => {
    const { statusCode, body } = await request(url + path, {
      headers: { 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': destination },
    });
    await body.dump();
    return statusCode;
  };
  for (const path of ['/api/report', '/metrics']) {
    expect([
      await fetchStatus(path, 'document'),
      await fetchStatus(path, 'image'),
      await fetchStatus(path, 'empty'),
    ]).toEqual([200, 403, 403]);
  }
});

test('with a token, only the health probes are public, and any Host header is accepted', async () => {
  const token = crypto.randomUUID();
  const vacancy = await startVacancy(['--demo', '--log-level', 'debug'], { env: { VACANCY_ACCESS_TOKEN: token } });
  onTestFinished(async () => void (await vacancy.stop()));
  const fetchStatus = async (path: string, headers = {}) => {
    const { statusCode, body } = await request(vacancy.url + path, { headers });
    await body.dump();
    return statusCode;
  };
  for (const path of ['/', '/api/report', '/api/openapi.json', '/metrics', '/favicon.svg']) {
    expect(await fetchStatus(path), path).toBe(401);
    expect(await fetchStatus(path, { authorization: `Bearer ${token}`, host: 'wall.example' }), path).toBe(200);
  }
  expect([await fetchStatus('/healthz'), await fetchStatus('/readyz')]).toEqual([200, 200]);
  expect(JSON.stringify(vacancy.output)).not.toContain(token);
});
