import { widthOf } from '../../base/text-width.ts';

/** Each ASCII character, with the signs that it stands in for. */
const STAND_INS = {
  '|': '│┃▌',
  '-': '─━·–—−',
  '`': '└',
  '>': '▸→›',
  '<': '←‹',
  v: '▾↓',
  '^': '↑',
  '+': '✓├┌┐┘┤┬┴┼',
  x: '✕×',
  '/': '⊘',
  '#': '■',
  o: '○',
  '@': '●',
  '*': '★•',
  '~': '…≈',
  '"': '“”',
  "'": '‘’',
  '[': '⟦',
  ']': '⟧',
  ' ': '\u00a0',
};

const BY_SIGN = new Map(
  Object.entries(STAND_INS).flatMap(([plain, signs]) =>
    Array.from(signs, (sign) => [sign, plain] as const),
  ),
);

function standInFor(character: string): string {
  const withoutAccent = /^[ -~]/.exec(character.normalize('NFD'))?.[0];
  return BY_SIGN.get(character) ?? withoutAccent ?? '?'.repeat(widthOf(character));
}

/** A character keeps its width, so "✓ café 潮" becomes "+ cafe ??". */
export function toAscii(text: string): string {
  return text.replace(/[^ -~]/gu, standInFor);
}
