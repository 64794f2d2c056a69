import { all } from '../dom.ts';

/** A prompt is put back at least this far down the window, clear of the bars at the top. */
const MIN_PROMPT_TOP_PX = 110;

/** From the top of the window. */
export function topOf(node: Element): number {
  return node.getBoundingClientRect().top;
}

/** The reader is at the last prompt that has come up to the top third of the window. */
export function isReached(prompt: Element): boolean {
  return topOf(prompt) < innerHeight / 3;
}

/** Changes what is open, without moving the prompt that the reader is at. */
export function keepingPlace(change: () => void): void {
  const prompt = all('.turn:not(.abandoned) > .prompt').findLast(isReached);
  const topBefore = prompt ? topOf(prompt) : 0;
  change();
  if (!prompt || scrollY <= 0) return;
  const wantedTop = Math.max(topBefore, MIN_PROMPT_TOP_PX);
  scrollBy(0, topOf(prompt) - wantedTop);
}
