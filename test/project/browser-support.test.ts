import { expect, test } from 'vitest';
import { describeInChromium, describeInFirefox, fileUrl, serveFolder } from '../support/browser.ts';
import { writeTree } from '../support/files.ts';

// Other suites assert that `problems` is empty, which means something only if it can fill.
const pages = () =>
  writeTree({
    'index.html': '<!doctype html><title>Fine</title><script src="ok.js"></script>',
    'broken.html':
      '<!doctype html><script>console.error("logged"); throw new Error("thrown")</script>',
    'ok.js': 'document.title = "Loaded"',
  });

for (const describeInBrowser of [describeInChromium, describeInFirefox]) {
  describeInBrowser('the browser helper', (open) => {
    test('serves a folder under a sub-path', async () => {
      const root = await serveFolder(pages());
      const { page, problems } = await open(`${root}index.html`);
      expect(await page.title()).toBe('Loaded');
      expect(problems).toEqual([]);
    });

    test('records console errors and exceptions', async () => {
      const { problems } = await open(fileUrl(pages(), 'broken.html'));
      await expect.poll(() => problems.join('\n'), { timeout: 20_000 }).toMatch(/logged[^]*thrown/);
    });

    test('leaves a page on disk unable to fetch its neighbours', async () => {
      const { page } = await open(fileUrl(pages()));
      expect(await page.evaluate('fetch("ok.js").then(() => "read", () => "blocked")')).toBe(
        'blocked',
      );
    });
  });
}
