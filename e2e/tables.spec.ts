import { loadResponses } from '../src/core/adapters/testing/load-responses.ts';
import { expect, expectAccessible, test, waitUntilLoaded } from './support/page.ts';
import { startReplayServer } from './support/replay.ts';
import { startVacancy } from './support/server.ts';
import { exportCsv, exportJson, getTable, readTable } from './support/table.ts';

const MARKUP = '<img src=x onerror=alert(1)>';
const FORMULA = '=SUM(A1)';

/** `reservations`, with markup and a formula as an attribute's name and value on every agent. */
function buildMarkupResponses() {
  const responses = loadResponses('mesos/reservations');
  const extra = JSON.stringify({ note: MARKUP, [FORMULA]: FORMULA }).slice(1, -1);
  return { ...responses, '/slaves': responses['/slaves'].replaceAll('"attributes":{', `"attributes":{${extra},`) };
}

const getHeading = (page) => page.getByRole('heading', { level: 1 });
const getFilterInput = (page) => page.getByRole('combobox', { name: 'Where' });
const openView = (page, name) => page.getByRole('navigation').getByRole('link', { name }).first().click();

let replays = [];
let vacancy = null;
let clusterUrls = {};

test.beforeAll(async () => {
  const mesos = {
    reservations: 'mesos/reservations',
    fragmentation: 'mesos/fragmentation',
    unavailable: 'mesos/unavailable',
    markup: buildMarkupResponses(),
  };
  const yarn = { labels: 'yarn/report-labels', states: 'yarn/node-states', waiting: 'yarn/report-fair-maximum' };
  const sources = [mesos, yarn].flatMap((recordings) => {
    const kind = recordings === mesos ? 'mesos' : 'yarn';
    return Object.entries(recordings).map(([key, source], index) => ({
      key,
      source,
      kind,
      name: index ? `${kind}-${index + 1}` : kind,
    }));
  });
  replays = await Promise.all(sources.map(({ source }) => startReplayServer(source)));
  vacancy = await startVacancy(sources.flatMap(({ kind }, index) => [`--${kind}`, replays[index].url]));
  clusterUrls = Object.fromEntries(sources.map(({ key, name }) => [key, `${vacancy.url}/c/${name}`]));
});

test.afterAll(async () => {
  await vacancy?.stop();
  await Promise.all(replays.map((replay) => replay.stop()));
});

test.describe('roles', () => {
  test('reserved and unreserved amounts are two clicks from the overview', async ({ page }) => {
    await page.goto(clusterUrls.reservations);
    await openView(page, 'Roles');
    await expect(getTable(page, 'Roles')).toBeVisible();
    let roles = await readTable(page, 'Roles');
    expect(roles.r1).toMatchObject({ 'Reserved CPUs': '0', 'Reserved Memory': '8,000 MiB' });
    expect(roles.r2).toMatchObject({ 'Reserved CPUs': '8', 'Reserved Memory': '0' });
    expect(Number(roles.edge['Reserved Ports'].replace(',', ''))).toBeGreaterThan(0);
    expect(roles).not.toHaveProperty(['*']);

    await page.getByRole('button', { name: 'MiB' }).click();
    await expect(page).toHaveURL(/units=MiB/);
    await waitUntilLoaded(page);
    roles = await readTable(page, 'Roles');
    const { slaves } = JSON.parse(loadResponses('mesos/reservations')['/slaves']);
    const formatUnreserved = (name) =>
      slaves.reduce((sum, agent) => sum + agent.unreserved_resources[name], 0).toLocaleString('en');
    expect(roles.Unreserved).toMatchObject({
      'Reserved CPUs': formatUnreserved('cpus'),
      'Reserved Memory': `${formatUnreserved('mem')} MiB`,
    });
  });

  test("a role's own figures are separate from those with descendants", async ({ page }) => {
    const readReservedCpus = async () => (await readTable(page, 'Roles')).eng['Reserved CPUs'];
    await page.goto(`${clusterUrls.reservations}/tenants`);
    await expect.poll(readReservedCpus).toBe('16');
    await page.getByRole('button', { name: 'With descendants' }).click();
    await expect.poll(readReservedCpus).toBe('24');
  });

  test("a role's drawer lists its frameworks, each with a link to Fit", async ({ page }) => {
    await page.goto(`${clusterUrls.reservations}/tenants`);
    await getTable(page, 'Roles').getByRole('link', { name: 'db', exact: true }).click();
    const drawer = page.getByRole('dialog', { name: 'Role db' });
    await expect(drawer).toContainText('postgres');
    await drawer.getByRole('link', { name: 'Fit as this framework' }).click();
    await expect(page).toHaveURL(/\/fit\?.*tenant=db/);
  });

  test('an unknown role or agent in the URL is reported', async ({ page }) => {
    await page.goto(`${clusterUrls.reservations}/tenants?tenant=nobody`);
    await expect(page.getByText('This role is gone')).toBeVisible();
    await page.goto(`${clusterUrls.reservations}/nodes/nothing-S9`);
    await expect(getHeading(page)).toHaveText('This agent is gone');
  });
});

test.describe('agents', () => {
  test('a repeated attribute shows both values', async ({ page }) => {
    await page.goto(`${clusterUrls.reservations}/nodes`);
    expect((await readTable(page, 'Agents'))['agent-05.example.org']['Attributes pool']).toBe('general, ssd');
  });

  test('a filtered CSV export is three steps from the overview', async ({ page }) => {
    await page.goto(clusterUrls.fragmentation);
    await openView(page, 'Agents');
    await expect(getHeading(page)).toContainText('36 agents');
    await getFilterInput(page).fill('zone=b has:os offerable.mem>8GiB');
    await expect(getHeading(page)).toContainText('of 36 agents');
    const rows = await exportCsv(page);

    const responses = loadResponses('mesos/fragmentation');
    const offered = JSON.parse(responses['/truth']).offered.find(({ role }) => role === '*').byAgent;
    const expected = JSON.parse(responses['/slaves'])
      .slaves.filter(({ hostname, attributes }) => attributes.zone === 'b' && offered[hostname]?.mem > 8192)
      .map(({ hostname }) => [hostname, String(offered[hostname].mem)])
      .sort();
    expect(expected.length).toBeGreaterThan(1);
    expect(rows.map((row) => [row.Host, row['Offerable Memory (MiB)']])).toEqual(expected);
  });

  test('the filter completes names and values from the keyboard, in one history entry', async ({ page }) => {
    await page.goto(`${clusterUrls.reservations}/nodes`);
    await getFilterInput(page).pressSequentially('rac');
    await expect(page.getByRole('listbox').getByRole('option')).toHaveText([/^rack/]);
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('listbox').getByRole('option').first()).toHaveText(/^r1\s*3 agents/);
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Enter');
    await expect(getHeading(page)).toHaveText('3 of 12 agents match');
    await expect(page.getByRole('link', { name: 'What if these go down?' })).toHaveAttribute(
      'href',
      /what-if\?without=rack=r1$/,
    );
    await page.goBack();
    await expect(getFilterInput(page)).toHaveValue('');
  });

  test('a filter with a syntax error keeps the current list', async ({ page }) => {
    await page.goto(`${clusterUrls.reservations}/nodes`);
    await getFilterInput(page).fill('rack="r1');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('alert')).toContainText('a quote is not closed');
    await expect(getHeading(page)).toContainText('12 agents');
  });

  test('groups have subtotals', async ({ page }) => {
    await page.goto(`${clusterUrls.reservations}/nodes?group=rack`);
    // Agents 01, 05 and 09: 8, 16 and 16 CPUs.
    expect((await readTable(page, 'Agents')).r1).toMatchObject({ State: '3 agents', 'Total CPUs': '40' });
  });

  test('the map opens an agent, which shows its reservations and, on demand, its tasks', async ({ page }) => {
    await page.goto(`${clusterUrls.reservations}/nodes?where=agent-05`);
    await page.getByRole('application').press('ArrowRight');
    await page.keyboard.press('Enter');
    await expect(getHeading(page)).toContainText('agent-05.example.org');
    await expect(page.getByRole('region', { name: 'Reservations and volumes' })).toContainText('volume');
    expect(replays[0].requests.filter(({ path }) => /frameworks|tasks|state$/.test(path))).toEqual([]);
    await page.getByRole('button', { name: 'Show its tasks' }).click();
    await expect(getTable(page, 'Tasks')).toContainText('postgres');
  });

  test('agents that the master no longer lists are counted', async ({ page }) => {
    await page.goto(`${clusterUrls.unavailable}/nodes`);
    await expect(page.getByRole('status').filter({ hasText: 'No longer listed' })).toContainText('1 agent unreachable');
  });

  test('markup and formulas are escaped, on the page and in exports', async ({ page }) => {
    await page.goto(`${clusterUrls.markup}/nodes?group=note`);
    const row = (await readTable(page, 'Agents'))['agent-01.example.org'];
    expect(row).toMatchObject({ 'Attributes note': MARKUP, [`Attributes ${FORMULA}`]: FORMULA });
    await expect(page.locator('main img')).toHaveCount(0);
    expect((await exportCsv(page))[0]).toMatchObject({ note: MARKUP, [`'${FORMULA}`]: `'${FORMULA}` });
    expect((await exportJson(page))[0]).toMatchObject({ note: MARKUP, [FORMULA]: FORMULA });
  });
});

test('the sum of all partitions is shown beside the ResourceManager metrics', async ({ page }) => {
  await page.goto(`${clusterUrls.labels}/partitions`);
  await expect(getHeading(page)).toContainText('288 GiB');
  await expect(page.getByRole('region', { name: 'The true total' }).getByRole('row', { name: /^Total/ })).toHaveText(
    /288 GiB.*32 GiB/,
  );
  const partitions = await readTable(page, 'Partitions');
  expect(partitions['(default)']).toMatchObject({ 'Total Memory': '32 GiB', 'Available Memory': '0' });
  expect(partitions.gpu).toMatchObject({ 'Nodes Counted': '4', 'Available Memory': '256 GiB', Exclusive: 'yes' });
  await expect(page.getByRole('figure')).toHaveCount(2);
});

test('pending names the cause, and says where more nodes would not help', async ({ page }) => {
  await page.goto(`${clusterUrls.waiting}/pending`);
  await expect(getHeading(page)).toHaveText('1 container waits for 4 vcores and 2 GiB');
  await expect(page.getByRole('region', { name: 'Why it waits' })).toContainText(/maximum/i);
  await expect(page.getByRole('definition')).toHaveText(['Nothing', '4 vcores and 2 GiB']);
});

test('pending is "not reported" where nothing reports it', async ({ page }) => {
  await page.goto(`${clusterUrls.reservations}/pending`);
  await expect(getHeading(page)).toHaveText('Pending demand is not reported');
});

test.describe('the URL restores the view in a new browser context', () => {
  const createClickStep = (name) => (page) => page.getByRole('button', { name, exact: true }).first().click();
  const createSelectStep = (name, value) => (page) => page.getByRole('combobox', { name }).selectOption(value);
  const createOpenRowStep = (table) => (page) =>
    getTable(page, table).getByRole('rowheader').getByRole('link').last().click();
  const createHideColumnStep = (name) => async (page) => {
    await createClickStep('Columns')(page);
    await page.getByRole('checkbox', { name, exact: true }).uncheck();
    await page.keyboard.press('Escape');
  };
  const views = [
    [
      'reservations',
      'nodes',
      'Agents',
      [
        (page) => getFilterInput(page).fill('os=debian12'),
        createSelectStep('Group by', 'zone'),
        createClickStep('Withheld'),
        createClickStep('Idle Memory'),
        createClickStep('b'),
        createHideColumnStep('vlans'),
      ],
    ],
    [
      'reservations',
      'tenants',
      'Roles',
      [
        createClickStep('With descendants'),
        createClickStep('Reserved CPUs'),
        createClickStep('Rows under eng'),
        createClickStep('MiB'),
        createOpenRowStep('Roles'),
      ],
    ],
    [
      'labels',
      'partitions',
      'Partitions',
      [
        createClickStep('Total Memory'),
        createSelectStep('Resource', 'cpus'),
        (page) => page.getByLabel('Find').fill('gp'),
        createOpenRowStep('Partitions'),
      ],
    ],
    [
      'waiting',
      'pending',
      'Requests',
      [createSelectStep('Group by', 'user'), createHideColumnStep('Waited'), createOpenRowStep('Requests')],
    ],
  ];
  for (const [cluster, view, table, steps] of views) {
    test(view, async ({ page, openInNewContext }) => {
      await page.goto(`${clusterUrls[cluster]}/${view}`);
      for (const step of steps) {
        await waitUntilLoaded(page);
        const previousUrl = page.url();
        await step(page);
        await expect(page).not.toHaveURL(previousUrl);
      }
      const freshPage = await openInNewContext(page.url());
      const readViewState = async (targetPage) => {
        await waitUntilLoaded(targetPage);
        return {
          heading: await getHeading(targetPage).textContent(),
          rows: Object.entries(await readTable(targetPage, table)),
          pressed: await targetPage.getByRole('main').getByRole('button', { pressed: true }).allTextContents(),
          fieldValues: await targetPage
            .getByRole('main')
            .locator('select, input:not([type=checkbox])')
            .evaluateAll((fields) => fields.map(({ value }) => value)),
          details: await targetPage.getByRole('dialog').getByRole('heading').allTextContents(),
        };
      };
      await expect(async () => expect(await readViewState(freshPage)).toEqual(await readViewState(page))).toPass({
        timeout: 10_000,
      });
    });
  }
});

for (const colorScheme of ['light', 'dark']) {
  test(`lists and their details are accessible in ${colorScheme}`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    for (const url of [
      `${clusterUrls.unavailable}/nodes?group=rack&where=has:os`,
      `${clusterUrls.reservations}/nodes/agent-05.example.org?show=tasks`,
      `${clusterUrls.reservations}/tenants?tenant=eng`,
      `${clusterUrls.states}/partitions?partition=`,
      `${clusterUrls.waiting}/pending`,
    ]) {
      await page.goto(url);
      await waitUntilLoaded(page);
      await expectAccessible(page);
    }
  });
}
