import { diffTexts } from '../../../base/diff.ts';
import type { ShownVersions } from '../../browser-data/session-list.ts';
import { renderCode } from '../../markup/code.ts';
import { renderDiff } from '../../markup/diff.ts';
import { html, type SafeHtml } from '../../markup/safe-html.ts';
import { required } from '../dom.ts';
import { watchParts } from '../lazy-parts.ts';
import { loadScript } from '../site-data.ts';
import { localTime } from '../times.ts';

const box = required('#versions', HTMLDetailsElement);
const [from, to] = [
  required('[name="from"]', HTMLSelectElement),
  required('[name="to"]', HTMLSelectElement),
];

function render({ language, versions }: ShownVersions): SafeHtml {
  const [before, after] = [from, to].map(({ value }) => versions[Number(value) - 1]);
  if (after?.text === undefined || (before && before.text === undefined))
    return html`<p class="label">This version is not text.</p>`;
  if (before?.text === undefined)
    return renderCode(after.text, {
      language,
      startLine: 1,
      fold: { limit: Infinity, head: 0, tail: 0 },
    });
  if (before.text === after.text) return html`<p class="label">These versions are the same.</p>`;
  return renderDiff({ hunks: diffTexts(before.text, after.text), language, applied: true });
}

async function start(): Promise<void> {
  const shown = await loadScript<ShownVersions>(box.dataset.script ?? '');
  const output = required('#version', HTMLElement);
  const show = (): void => {
    output.innerHTML = render(shown);
    watchParts(output);
  };
  for (const select of [from, to]) {
    for (const { number, timestamp } of shown.versions) {
      select.add(
        new Option(
          `Version ${number}${timestamp ? `, ${localTime(timestamp, 'full')}` : ''}`,
          String(number),
        ),
      );
    }
    select.disabled = false;
    select.addEventListener('change', show);
  }
  to.value = String(shown.versions.length);
  show();
}

box.addEventListener('toggle', () => void start(), { once: true });
