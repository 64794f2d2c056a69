import { AxeBuilder } from '@axe-core/playwright';
import { beforeAll, expect, test } from 'vitest';
import { edit, write } from '../../scripts/sample/steps.js';
import { describeInChromium, fileUrl } from '../support/browser.ts';
import { buildSite } from '../support/cli.ts';
import { claudeDir, transcript } from '../support/transcript.ts';

const CODE = 'const depth = 1;\nconst width = 2;';
let out;

beforeAll(async () => {
  const session = transcript('many').prompt('Chart the reef');
  for (let index = 10; index < 72; index++) write(session, `reef-${index}.ts`, `${CODE}\n`);
  session.prompt('Deepen it').reply('One line changes.');
  edit(session, 'reef-10.ts', CODE, 'depth = 1', 'depth = 9');
  ({ out } = await buildSite(['--source', claudeDir(session), '--index', 'none']));
});

describeInChromium('files', (open) => {
  test('the filter finds a file that is not among the first', async () => {
    const { page } = await open(fileUrl(out, 'files.html'));
    const rows = page.locator('#file-list tbody tr:visible');
    await expect.poll(() => rows.count()).toBe(60);
    await page.fill('[name=q]', 'REEF 71');
    expect(await rows.allInnerTexts()).toEqual([expect.stringContaining('reef-71.ts')]);
  });

  test('a page has coloured diffs, blame and versions', async () => {
    const { page } = await open(fileUrl(out, 'files.html'), {
      viewport: { width: 390, height: 800 },
    });
    await page.click('text=reef-10.ts');
    await page.waitForSelector('.diff');
    await page.mouse.move(9, 9);
    await page.waitForSelector('.diff ins .k');
    await page.click('#blame > summary');
    expect(await page.locator('.blame-run').allInnerTexts()).toEqual([
      expect.stringMatching(/Deepen it[^]*One line changes[^]*depth = 9/),
      expect.stringMatching(/Chart the reef[^]*width = 2/),
    ]);
    await page.click('#versions > summary');
    await expect.poll(() => page.innerText('#version')).toContain('depth = 9');
    expect(await page.innerText('[name=to]')).toContain('Derived v2');
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ colorScheme });
      const axe = new AxeBuilder({ page }).setLegacyMode().options({ preload: false });
      expect((await axe.analyze()).violations).toEqual([]);
    }
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(390);
  });
});
