import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

/**
 * The seconds from asking for a page on disk until it shows an element and its scripts have run, in a new tab.
 * @param {import('playwright-core').Browser} browser
 * @param {string} url
 * @param {string} selector
 * @returns {Promise<number>}
 */
async function timeUntil(browser, url, selector) {
  const page = await browser.newPage();
  await page.goto(url, { waitUntil: 'domcontentloaded' });
  const shown = await page.waitForFunction(
    (wanted) => document.querySelector(wanted) && performance.now(),
    selector,
  );
  const ms = (await shown.jsonValue()) ?? NaN;
  await page.close();
  return ms / 1000;
}

/**
 * @param {string} executablePath Of Chromium.
 * @param {[work: string, file: string, query: string, selector: string][]} visits
 * @returns {AsyncGenerator<[work: string, seconds: number]>} The median of three for each.
 */
export async function* timeVisits(executablePath, visits) {
  const browser = await chromium.launch({
    executablePath,
    args: ['--disable-gpu', '--disable-background-networking'],
  });
  try {
    for (const [work, file, query, selector] of visits) {
      const time = () => timeUntil(browser, pathToFileURL(file).href + query, selector);
      yield [work, [await time(), await time(), await time()].sort((a, b) => a - b)[1] ?? NaN];
    }
  } finally {
    await browser.close();
  }
}
