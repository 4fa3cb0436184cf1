import { expect, expectAccessible, test, waitUntilLoaded } from '../support/page.ts';
import { startVacancy } from '../support/server.ts';

const TOKEN = 'a+token/with=signs-in-it';

test.use({ allowFailedRequests: true });

test('a link prompts for the token once, and then opens', async ({ page, openInNewContext }) => {
  const vacancy = await startVacancy(['--demo', '--base-path', '/ops'], { env: { VACANCY_ACCESS_TOKEN: TOKEN } });
  try {
    const link = `${vacancy.url}/wall?where=rack`;
    await page.goto(link);
    await page.getByLabel('Access token').fill('a wrong one');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('alert')).toContainText('not the access token');
    await expectAccessible(page);
    await page.getByLabel('Access token').fill(TOKEN);
    await page.keyboard.press('Enter');
    await expect(page).toHaveURL(link);
    await page.reload();
    await waitUntilLoaded(page);
    await expect(page.getByLabel('Access token')).toHaveCount(0);

    const wall = await openInNewContext(`${vacancy.url}/sign-in/wall#token=${TOKEN}`);
    await expect(wall).toHaveURL(`${vacancy.url}/wall`);
    await waitUntilLoaded(wall);
  } finally {
    await vacancy.stop();
  }
});
