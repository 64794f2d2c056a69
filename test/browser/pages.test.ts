import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { AxeBuilder } from '@axe-core/playwright';
import { beforeAll, expect, test } from 'vitest';
import { describeInChromium, fileUrl } from '../support/browser.ts';
import { buildSite } from '../support/cli.ts';
import { listTree } from '../support/files.ts';
import { conversations, read } from '../support/site.ts';

const SESSION = 'sessions/bb95[^/]*';
/** A pattern for the path of one page of each kind, without ".html". */
const KINDS = [
  'index',
  'sessions',
  'reports',
  'reports/week-.*',
  'reports/month-.*',
  'search',
  'failures',
  'corrections',
  'advice',
  'files',
  'usage',
  'costs/day-.*',
  'costs/month-.*',
  'config',
  'notes',
  'guide',
  `${SESSION}/index`,
  `${SESSION}/agent-.*`,
  `${SESSION}/code`,
  `${SESSION}/tools`,
  `${SESSION}/errors`,
  `${SESSION}/files`,
  'projects/tidepool.*/index',
  'projects/tidepool.*/files',
  'files/.*',
  'config/.*',
  'notes/.*',
];
let out;

beforeAll(async () => {
  const site = await buildSite(['--sample']);
  out = site.out;
});

function urlOf(kind) {
  const page = listTree(out).find((path) => new RegExp(`^${kind}\\.html$`).test(path));
  expect(page, `a page like ${kind}.html`).toBeDefined();
  return fileUrl(out, page);
}

function describeViolation({ id, nodes: [first] }) {
  return `${id}: ${first.html.slice(0, 120)} ${first.failureSummary}`;
}

/** Checks accessibility in both themes, and that nothing is wider than a phone. */
async function expectSound(page) {
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await new AxeBuilder({ page })
      .setLegacyMode()
      .options({ preload: false })
      .analyze();
    expect(violations.map(describeViolation), colorScheme).toEqual([]);
  }
  await page.setViewportSize({ width: 390, height: 800 });
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(390);
}

describeInChromium('every kind of page', (open) => {
  test.each(KINDS)('%s is light, accessible in both themes, and fits a phone', async (kind) => {
    const { page, problems } = await open(undefined, { viewport: { width: 1360, height: 900 } });
    const loaded = [];
    page.on('request', (request) => loaded.push(fileURLToPath(request.url().split('?')[0])));
    await page.goto(urlOf(kind), { waitUntil: 'networkidle' });
    const weights = loaded
      .filter((path) => /assets.*\.(js|css)$/.test(path))
      .map((path) => gzipSync(read(path)).length);
    expect(weights.length).toBeGreaterThan(1);
    expect(weights.reduce((a, b) => a + b)).toBeLessThan(50_000);
    if (kind === 'search') {
      await page.fill('[name=q]', 'offset');
      await page.waitForSelector('#results a');
    }
    await expectSound(page);
    expect(problems).toEqual([]);
  });

  test.each(['Fix tide', 'Cache forecasts', 'Label the', 'Gateway', 'Choose a zero'])(
    '"%s" is so with everything open, too',
    async (title) => {
      const { url } = conversations(out).find((one) => one.title.startsWith(title));
      const viewport = { width: 1360, height: 4000 };
      const { page, problems } = await open(fileUrl(out, url), { viewport });
      await page.click('button[data-depth="all"]');
      await expect
        .poll(() => page.locator('[data-load], [data-lang]').count(), { timeout: 30_000 })
        .toBe(0);
      await expectSound(page);
      expect(problems).toEqual([]);
    },
  );
});

describeInChromium('from the home page, in three clicks or fewer', (open) => {
  test.each([
    [
      'failed edits, and what was said before',
      ['What did it cost?', 'Edit'],
      /No match[^]*Asked\s*The March table/,
    ],
    [
      'what happened to a file, and why',
      ['What changed, and why?', 'src/zone.ts', 'Whole versions'],
      /(?:Backup|Recorded|Derived) v2[^]*toLocal[^]*Find out why[^]*const summer/,
    ],
    ['where the money went', ['What did it cost?'], /By project[^]*tidepool\s*\$/],
    ['what the agent was told', ['What was the agent told?', 'CLAUDE.md'], /Keep times in UTC/],
    [
      'what was learned',
      ['What did I learn?', 'Where should summer time'],
      /counts it twice[^]*Stale[^]*an hour off/,
    ],
  ])('%s', async (_question, clicks, answer) => {
    const { page, problems } = await open(fileUrl(out));
    for (const text of clicks) {
      await page.locator('main :is(a, summary)', { hasText: text }).first().click();
    }
    await expect.poll(() => page.innerText('main'), { timeout: 20_000 }).toMatch(answer);
    expect(problems).toEqual([]);
  });
});
