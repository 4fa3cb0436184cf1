/** Tests deploy/nginx.conf, with only its addresses and certificate replaced. */
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect as browserExpect, chromium, type Page } from '@playwright/test';
import { expect, onTestFinished, test } from 'vitest';
import { findFreePort } from '../../lab/ports.ts';
import playwright from '../../playwright.config.ts';
import { startTestReplay } from '../support/test-servers.ts';
import { createCertificateAuthority } from './certificates.ts';
import { startNginx, startVacancyWithConfig } from './servers.ts';
import { createTemporaryDirectory, writeTextFile } from './temporary-files.ts';

const FIT_PATH = '/c/prod/fit?cpus=1&mem=8GiB&count=100';

async function listenOnLoopback(server: ReturnType<typeof createServer>) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return (server.address() as AddressInfo).port;
}

/** A mock of oauth2-proxy that grants a session to every client. */
const createSignOnServer = () =>
  createServer(({ url, headers }, response) => {
    if (url === '/oauth2/auth') return response.writeHead(headers.cookie?.includes('session=1') ? 202 : 401).end();
    response.writeHead(302, { location: headers['x-auth-request-redirect'], 'set-cookie': 'session=1; Path=/' }).end();
  });

/** Starts two Vacancy replicas behind nginx. `editNginxConfig` modifies the text of deploy/nginx.conf. */
async function startBehindNginx(config: object, editNginxConfig = (nginxConfig: string) => nginxConfig) {
  const directory = createTemporaryDirectory();
  const master = await startTestReplay('mesos/fragmentation');
  const fullConfig = {
    'base-path': '/vacancy',
    'log-level': 'debug',
    clusters: [{ name: 'prod', mesos: master.url }],
    ...config,
  };
  const replicas = [
    await startVacancyWithConfig(directory, fullConfig),
    await startVacancyWithConfig(directory, fullConfig),
  ];
  const { cert, key } = createCertificateAuthority(directory, 'ca').issueCertificate('front');
  const port = await findFreePort();
  const nginxConfig = editNginxConfig(readFileSync('deploy/nginx.conf', 'utf8'))
    .replace('127.0.0.1:8710', new URL(replicas[0].url).host)
    .replace('127.0.0.1:8711', new URL(replicas[1].url).host)
    .replace('127.0.0.1:4180', `127.0.0.1:${await listenOnLoopback(createSignOnServer())}`)
    .replace('listen 443', `listen 127.0.0.1:${port}`)
    .replace('/etc/nginx/tls/ops.crt', cert)
    .replace('/etc/nginx/tls/ops.key', key);
  await startNginx(directory, nginxConfig, port);
  const readLogs = () =>
    readFileSync(join(directory, 'access.log'), 'utf8') + JSON.stringify(replicas.map((replica) => replica.output));
  return { url: `https://localhost:${port}/vacancy`, replicas, readLogs };
}

async function openBlankPage() {
  const browser = await chromium.launch(playwright.use?.launchOptions);
  onTestFinished(() => browser.close());
  return browser.newPage({ ignoreHTTPSErrors: true });
}

const expectFitHeading = (page: Pick<Page, 'getByRole'>) =>
  browserExpect(page.getByRole('heading', { level: 1 })).toContainText('13 of 100', { timeout: 30_000 });

test('deep links survive sign-on and reloads, and the page requests no other origin', async () => {
  const { url, replicas } = await startBehindNginx({ access: 'front-proxy' });
  const page = await openBlankPage();
  const errors: string[] = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('request', (request) => request.url().startsWith(`${url}/`) || errors.push(request.url()));

  for (const path of ['api/report', 'metrics', 'c/prod']) {
    const context = await page.context().browser()?.newContext({ ignoreHTTPSErrors: true });
    const response = await context?.request.get(`${url}/${path}`, { maxRedirects: 0 });
    expect(response?.status()).toBe(path.startsWith('api') ? 401 : 302);
  }

  await page.goto(url + FIT_PATH);
  await expectFitHeading(page);
  expect(page.url()).toBe(url + FIT_PATH);
  for (const path of ['/', '/c/prod', '/c/prod/capacity', '/c/prod/nodes', '/c/prod/tenants', '/wall']) {
    await page.goto(url + path, { waitUntil: 'networkidle' });
    await page.reload({ waitUntil: 'networkidle' });
    await browserExpect(page.getByRole('heading', { level: 1 })).toBeVisible();
  }
  expect(errors).toEqual([]);

  // Stop the replica that nginx chose for this client; the other must take over.
  const activeReplica = replicas.find(({ output }) => output.stderr.includes('/c/prod/nodes'));
  expect(await activeReplica?.stop()).toBe(0);
  await page.goto(url + FIT_PATH);
  await expectFitHeading(page);
});

const removeSignOn = (nginxConfig: string) => nginxConfig.replace(/^ *(auth_request|error_page) .*$/gm, '');

test("a wall's link signs in without input, and the token is in no log, history entry or page", async () => {
  const token = crypto.randomUUID();
  const access = { token: { file: writeTextFile(createTemporaryDirectory(), 'token', token) } };
  const { url, readLogs } = await startBehindNginx({ access }, removeSignOn);
  const page = await openBlankPage();
  // On the second visit the page is already signed in, as when a display restarts.
  for (let visitIndex = 0; visitIndex < 2; visitIndex++) {
    await page.goto(`${url}/sign-in${FIT_PATH}#token=${token}`, { waitUntil: 'commit' });
    await expectFitHeading(page);
    expect(page.url()).toBe(url + FIT_PATH);
  }
  const { entries } = await (await page.context().newCDPSession(page)).send('Page.getNavigationHistory');
  expect(await page.context().cookies()).toMatchObject([{ secure: true, httpOnly: true, path: '/vacancy' }]);
  expect(readLogs()).toContain('/sign-in');
  expect(readLogs() + entries.map((entry) => entry.url) + (await page.content())).not.toContain(token);
});

test('only an origin in frame-ancestors can embed the page, and the iframe can sign in', async () => {
  const token = crypto.randomUUID();
  let iframeHtml = '';
  const createEmbeddingSite = () =>
    createServer((_, response) => response.setHeader('content-type', 'text/html').end(iframeHtml));
  const [allowedOrigin, otherOrigin] = [
    `http://127.0.0.1:${await listenOnLoopback(createEmbeddingSite())}`,
    `http://127.0.0.1:${await listenOnLoopback(createEmbeddingSite())}`,
  ];
  const access = { token: { file: writeTextFile(createTemporaryDirectory(), 'token', token) } };
  const { url } = await startBehindNginx({ access, 'frame-ancestors': allowedOrigin }, removeSignOn);
  iframeHtml = `<iframe width="1200" height="800" src="${url}/sign-in${FIT_PATH}#token=${token}"></iframe>`;
  const page = await openBlankPage();
  await page.goto(allowedOrigin);
  await expectFitHeading(page.frameLocator('iframe'));
  const cspViolation = page.waitForEvent('console', (message) => message.text().includes('frame-ancestors'));
  await page.goto(otherOrigin);
  await cspViolation;
});
