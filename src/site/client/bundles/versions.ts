import { diffTexts } from '../../../base/diff.ts';
import type { ShownVersions } from '../../browser-data/session-list.ts';
import { renderCode } from '../../markup/code.ts';
import { renderDiff } from '../../markup/diff.ts';
import type { FoldSize } from '../../markup/fold.ts';
import { html, type SafeHtml } from '../../markup/safe-html.ts';
import { required } from '../dom.ts';
import { watchParts } from '../lazy-parts.ts';
import { loadScript } from '../site-data.ts';
import { localTime } from '../times.ts';

const NEVER_FOLDED: FoldSize = { limit: Infinity, head: 0, tail: 0 };

const box = required('#versions', HTMLDetailsElement);
const fromSelect = required('[name="from"]', HTMLSelectElement);
const toSelect = required('[name="to"]', HTMLSelectElement);

/** The change between the two chosen versions, or the whole of the second if there is no first. */
function render({ language, versions }: ShownVersions): SafeHtml {
  const before = versions[Number(fromSelect.value) - 1];
  const after = versions[Number(toSelect.value) - 1];
  const notText = html`<p class="label">This version is not text.</p>`;
  if (after?.text === undefined) return notText;
  if (!before) return renderCode(after.text, { language, startLine: 1, fold: NEVER_FOLDED });
  if (before.text === undefined) return notText;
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
  for (const select of [fromSelect, toSelect]) {
    for (const { number, timestamp } of shown.versions) {
      const time = timestamp ? `, ${localTime(timestamp, 'full')}` : '';
      select.add(new Option(`Version ${number}${time}`, String(number)));
    }
    select.disabled = false;
    select.addEventListener('change', show);
  }
  toSelect.value = String(shown.versions.length);
  show();
}

box.addEventListener('toggle', () => void start(), { once: true });
