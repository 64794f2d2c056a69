import Anser from 'anser';
import { keepAnsiStyles, settleCarriageReturns } from '../../base/ansi.ts';
import { folded, OUTPUT_FOLD } from './fold.ts';
import { escapeHtml, html, renderText, type SafeHtml } from './safe-html.ts';

const HUES = ['red', 'yellow', 'green', 'cyan', 'blue', 'magenta'];

/** Programs choose colours for their own background. The nearest of six that suit ours keeps the text legible. */
function hueOf(rgb: string | null): string | undefined {
  const [red = 0, green = 0, blue = 0] = rgb?.split(',').map(Number) ?? [];
  if (Math.max(red, green, blue) - Math.min(red, green, blue) < 48) return undefined;
  const angle = Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue);
  return HUES[(Math.round(angle / (Math.PI / 3)) + 6) % 6];
}

function styled(text: string): SafeHtml {
  if (!text.includes('\x1b')) return renderText(text);
  const spans = Anser.ansiToJson(text, { remove_empty: true }).map(
    ({ content, fg, bg, decorations }) => {
      const classes = [
        hueOf(fg) ?? hueOf(bg),
        ...decorations.filter((name) => name === 'bold' || name === 'dim'),
      ].filter(Boolean);
      const names = escapeHtml(classes.map((name) => `t-${String(name)}`).join(' '));
      return classes.length > 0
        ? html`<span class="${names}">${renderText(content)}</span>`
        : renderText(content);
    },
  );
  return html`${spans}`;
}

export function renderTerminal(output: string, failed: boolean, exitCode?: number): SafeHtml {
  const text = settleCarriageReturns(keepAnsiStyles(output))
    .replace(/^\s*\n/, '')
    .trimEnd();
  const body = folded(
    text,
    OUTPUT_FOLD,
    true,
    (start, end) => html`<pre>${styled(text.slice(start, end))}</pre>`,
  );
  const status =
    exitCode !== undefined &&
    html`<p class="label${exitCode !== 0 && html` failed`}">Exit code ${exitCode}</p>`;
  return html`${text !== '' && html`<div class="code wraps terminal${failed && html` failed`}">${body}</div>`}${status}`;
}
