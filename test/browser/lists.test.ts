import { beforeAll, expect, test } from 'vitest';
import { describeInChromium, fileUrl } from '../support/browser.ts';
import { buildSite } from '../support/cli.ts';
import { claudeDir, transcript } from '../support/transcript.ts';

const PHONE = { viewport: { width: 390, height: 800 } };
const TITLE = 'Work out why the tables for the northern harbours are an hour off in spring';
const SONNETS = ['claude-sonnet-4-5', 'claude-sonnet-4-5-20250929'];
const reef = transcript('reef', { cwd: '/w/reef', branch: 'coral', model: SONNETS[0] })
  .prompt(TITLE)
  .refused('Bash', { command: 'rm a' })
  .reply('The offset was applied twice.');
const cove = transcript('cove', { cwd: '/w/cove', branch: 'sand', model: SONNETS[1] })
  .prompt('Sound the cove')
  .error('Bash', { command: 'make' }, 'Exit code 2');
const others = Array.from({ length: 8 }, (_, index) =>
  transcript(`isle ${index}`, { cwd: `/w/isle-${index}`, model: 'claude-opus-4-8' })
    .prompt(`Visit isle ${index}`)
    .reply('Visited.'),
);
let out;

beforeAll(async () => {
  ({ out } = await buildSite(['--source', claudeDir(reef, cove, ...others), '--index', 'none']));
});

const titles = (page) => expect.poll(() => page.locator('.rows .title').allTextContents());
const options = (page, name) => page.locator(`[name=${name}] option`).allTextContents();

describeInChromium('a list of sessions', (open) => {
  test('shows whole titles and outcomes, and is red only where a session ended badly', async () => {
    const { page } = await open(fileUrl(out), PHONE);
    const row = page.locator('.rows a', { hasText: TITLE });
    expect(await row.innerText()).toContain('The offset was applied twice.');
    const { x, width } = await row.locator('.title').boundingBox();
    expect(x + width).toBeLessThan(390);
    expect(await row.innerText()).not.toMatch(/failed|error/);
    expect(await page.locator('.rows .failed').allTextContents()).toEqual(['ended in an error']);
  });

  test('offers a model once, and finds it by either of its ids', async () => {
    const { page } = await open(fileUrl(out, `sessions.html?model=${SONNETS[1]}&sort=title`));
    await titles(page).toEqual(['Sound the cove', TITLE]);
    expect(await options(page, 'model')).toEqual(['Any model', 'Opus 4.8', 'Sonnet 4.5']);
  });

  test("offers only the project's branches, and drops one that it lacks", async () => {
    const { page } = await open(fileUrl(out, 'sessions.html?branch=sand'));
    await titles(page).toEqual(['Sound the cove']);
    await page.selectOption('[name=project]', { label: 'reef' });
    await titles(page).toEqual([TITLE]);
    expect(await options(page, 'branch')).toEqual(['Any branch', 'coral']);
    await expect.poll(() => page.url()).toMatch(/\?project=[\w-]+$/);
    await page.reload();
    await titles(page).toEqual([TITLE]);
    expect(await options(page, 'branch')).toEqual(['Any branch', 'coral']);
  });

  test("is sorted by a column's heading", async () => {
    const { page } = await open(fileUrl(out, 'sessions.html'));
    await page.getByRole('button', { name: 'Session', exact: true }).click();
    await titles(page).toEqual([
      'Sound the cove',
      ...others.map((_, n) => `Visit isle ${n}`),
      TITLE,
    ]);
    expect(await page.inputValue('[name=sort]')).toBe('title');
  });

  test('goes on filtering when the address may not be changed, and catches up', async () => {
    const { page, problems } = await open(fileUrl(out, 'sessions.html'));
    await page.evaluate(`history.replaceState = () => {
      throw new DOMException('Too many', 'SecurityError');
    }; 0`);
    await page.locator('[name=text]').pressSequentially('applied twice');
    await titles(page).toEqual([TITLE]);
    await page.evaluate('delete history.replaceState');
    await expect.poll(() => page.url()).toContain('text=applied+twice');
    expect(problems).toEqual([]);
  });

  test('has its filters in a sheet on a phone, and shows those that are set', async () => {
    const { page } = await open(fileUrl(out, 'sessions.html'), PHONE);
    expect((await page.locator('.rows').first().boundingBox()).y).toBeLessThan(260);
    await page.getByRole('button', { name: 'Filters' }).click();
    await page.getByLabel('With failures').check();
    await page.getByRole('button', { name: 'Close filters' }).click();
    await titles(page).toEqual(['Sound the cove']);
    await page.getByRole('button', { name: 'Remove the filter With failures' }).click();
    await titles(page).toHaveLength(10);
  });
});

describeInChromium('the home page', (open) => {
  test('narrows its projects, and Enter opens the first', async () => {
    const { page } = await open(fileUrl(out));
    await page.fill('#project-filter', 'cov');
    expect(await page.locator('.projects a:visible').count()).toBe(1);
    await page.keyboard.press('Enter');
    await page.waitForURL(/projects\/cove/);
    await page.goBack();
    await expect.poll(() => page.locator('.projects a:visible').count()).toBe(1);
  });

  test("has dates in the palette's rows", async () => {
    const { page } = await open(fileUrl(out));
    await page.keyboard.press('/');
    await page.fill('dialog input', 'Sound the cove');
    await expect.poll(() => page.innerText('[role=option] small')).toMatch(/^cove · .*2026$/);
  });
});

describeInChromium('the list of failures', (open) => {
  test('shows the filter of a recurring message, even when nothing matches', async () => {
    const { page } = await open(fileUrl(out, 'failures.html?pattern=Exit+code+N'));
    const chip = page.getByRole('button', { name: 'Remove the filter Message: Exit code N' });
    await page.fill('[name=text]', 'nothing like this');
    await expect.poll(() => chip.isVisible()).toBe(true);
    await chip.click();
    await expect.poll(() => page.url()).not.toContain('pattern');
  });
});
