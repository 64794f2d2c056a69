import Anser from 'anser';
import { keepAnsiStyles, settleCarriageReturns } from '../../base/ansi.ts';
import { folded, OUTPUT_FOLD } from './fold.ts';
import { escapeHtml, html, joinHtml, renderText, type SafeHtml } from './safe-html.ts';

/** In order round the colour wheel. */
const HUES = ['red', 'yellow', 'green', 'cyan', 'blue', 'magenta'];
/** A colour whose red, green and blue differ by less than this is a grey. */
const MIN_CHROMA = 48;

/**
 * The hue nearest to a colour such as "187, 0, 0". Programs choose colours for their own
 * background, so the page shows its own shade of that hue, which stays legible.
 */
function hueOf(rgb: string | null): string | undefined {
  const [red = 0, green = 0, blue = 0] = rgb?.split(',').map(Number) ?? [];
  const chroma = Math.max(red, green, blue) - Math.min(red, green, blue);
  if (chroma < MIN_CHROMA) return undefined;
  const angle = Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue);
  const sixthsOfTurn = Math.round(angle / (Math.PI / 3));
  // A negative number counts back from red.
  return HUES.at(sixthsOfTurn);
}

function renderSpan({ content, fg, bg, decorations }: Anser.AnserJsonEntry): SafeHtml {
  const hue = hueOf(fg) ?? hueOf(bg);
  const weights = decorations.filter((name) => name === 'bold' || name === 'dim');
  const styles = hue ? [hue, ...weights] : weights;
  const text = renderText(content);
  if (styles.length === 0) return text;
  const classes = styles.map((style) => `t-${style}`).join(' ');
  return html`<span class="${escapeHtml(classes)}">${text}</span>`;
}

function renderStyled(text: string): SafeHtml {
  const spans = Anser.ansiToJson(text, { remove_empty: true }).map(renderSpan);
  return html`<pre>${spans}</pre>`;
}

export function renderTerminal(output: string, failed: boolean, exitCode?: number): SafeHtml {
  const drawn = settleCarriageReturns(keepAnsiStyles(output));
  const text = drawn.replace(/^\s*\n/, '').trimEnd();
  const body = folded(text, OUTPUT_FOLD, true, (start, end) =>
    renderStyled(text.slice(start, end)),
  );
  const bodyClass = failed ? html`code wraps terminal failed` : html`code wraps terminal`;
  const statusClass = exitCode === 0 ? html`label` : html`label failed`;
  return joinHtml(
    text !== '' && html`<div class="${bodyClass}">${body}</div>`,
    exitCode !== undefined && html`<p class="${statusClass}">Exit code ${exitCode}</p>`,
  );
}
