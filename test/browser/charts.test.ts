import { beforeAll, expect, test } from 'vitest';
import { describeInChromium, fileUrl } from '../support/browser.ts';
import { buildSite } from '../support/cli.ts';
import { claudeDir, transcript } from '../support/transcript.ts';

let out;

beforeAll(async () => {
  const spent = (day, usd) => {
    const usage = { input_tokens: usd * 200_000, output_tokens: 0 };
    const options = { start: `${day}T12:00Z`, model: 'claude-opus-4-8', usage };
    return transcript(day, options).prompt(`Work of ${day}`).reply('Done');
  };
  const source = claudeDir(spent('2026-04-20', 35), spent('2026-06-08', 1), spent('2026-06-09', 3));
  ({ out } = await buildSite(['--source', source, '--index', 'none']));
});

describeInChromium('charts', (open) => {
  test('a chart has a scale for each range, and tells its values on hover and focus', async () => {
    const { page, problems } = await open(fileUrl(out, 'usage.html'));
    const chart = page.locator('.ranges').first().locator('.chart:visible');
    const scale = () => chart.locator('.cost').allInnerTexts();
    expect(await scale()).toEqual(['$0', '$10', '$20', '$30', '$40']);
    await page.getByLabel('30 days').check();
    expect(await scale()).toEqual(['$0', '$1', '$2', '$3']);

    await chart.locator('a').last().hover();
    expect(await chart.locator('.readout').innerText()).toBe('9 June 2026: $3.00');
    await chart.locator('a').last().focus();
    await page.keyboard.press('ArrowLeft');
    expect(await chart.locator('.readout').innerText()).toBe('8 June 2026: $1.00');
    await page.keyboard.press('Enter');
    await page.waitForURL(/costs\/day-2026-06-08\.html/);
    expect(problems).toEqual([]);
  });

  test.each(['index.html', 'usage.html'])('the calendar of %s leads to a turn', async (file) => {
    const { page } = await open(fileUrl(out, file));
    await page.click('.calendar a[aria-label^="9 June 2026"]');
    await page.click('.project-costs summary');
    await page.click('.project-costs table a');
    await page.waitForURL(/sessions\/.*#/);
    expect(await page.textContent('h1')).toBe('Work of 2026-06-09');
  });

  test.each([390, 700, 900, 1360])('the tiles fill their rows at a width of %d', async (width) => {
    const { page } = await open(fileUrl(out, 'usage.html'), { viewport: { width, height: 800 } });
    const tops = await page.$$eval('.tiles > p', (tiles) => tiles.map((tile) => tile.offsetTop));
    const perRow = tops.map((top) => tops.filter((other) => other === top).length);
    expect(new Set(perRow).size).toBe(1);
  });
});
