import { diffTexts } from '../../../base/diff.ts';
import { type ShownVersions, textsOf } from '../../browser-data/versions.ts';
import { renderCode } from '../../markup/code.ts';
import { renderDiff } from '../../markup/diff.ts';
import { NEVER_FOLDED } from '../../markup/fold.ts';
import { html, type SafeHtml } from '../../markup/safe-html.ts';
import { required } from '../dom.ts';
import { watchParts } from '../lazy-parts.ts';
import { loadScript } from '../site-data.ts';
import { localTime } from '../times.ts';

const box = required('#versions', HTMLDetailsElement);
const fromSelect = required('[name="from"]', HTMLSelectElement);
const toSelect = required('[name="to"]', HTMLSelectElement);

/** The change between the two chosen versions, or the whole of the second if there is no first. */
function render(texts: readonly (string | undefined)[], language: string | undefined): SafeHtml {
  const before = texts[Number(fromSelect.value) - 1];
  const after = texts[Number(toSelect.value) - 1];
  const notText = html`<p class="label">This version is damaged, or is not text.</p>`;
  if (after === undefined) return notText;
  if (fromSelect.value === '') {
    return renderCode(after, { language, startLine: 1, fold: NEVER_FOLDED });
  }
  if (before === undefined) return notText;
  if (before === after) return html`<p class="label">These versions are the same.</p>`;
  return renderDiff({ hunks: diffTexts(before, after), language, applied: true });
}

async function start(): Promise<void> {
  const shown = await loadScript<ShownVersions>(box.dataset.script ?? '');
  const texts = textsOf(shown);
  const output = required('#version', HTMLElement);
  const show = (): void => {
    output.innerHTML = render(texts, shown.language);
    watchParts(output);
  };
  for (const select of [fromSelect, toSelect]) {
    for (const [position, { name, timestamp }] of shown.versions.entries()) {
      const time = timestamp ? `, ${localTime(timestamp, 'full')}` : '';
      select.add(new Option(name + time, String(position + 1)));
    }
    select.disabled = false;
    select.addEventListener('change', show);
  }
  toSelect.value = String(shown.versions.length);
  show();
}

box.addEventListener('toggle', () => void start(), { once: true });
