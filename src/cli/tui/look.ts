import type { COLOUR_NAMES } from '../../config/choices.ts';
import type { Machine, Settings } from '../../config/settings.ts';

type ColourName = (typeof COLOUR_NAMES)[number];
type Theme = 'dark' | 'light';

/** Each colour is one of the terminal's 256, `#rrggbb`, or `default` for the terminal's own. */
export type Palette = Record<ColourName, number | string>;

const PALETTES: Record<Theme, Palette> = {
  dark: {
    text: 252,
    muted: 246,
    accent: 75,
    danger: 210,
    success: 114,
    warning: 179,
    keyword: 183,
    string: 114,
    comment: 246,
    constant: 179,
    function: 111,
    page: 234,
    chosen: 237,
    bar: 236,
  },
  light: {
    text: 235,
    muted: 241,
    accent: 26,
    danger: 160,
    success: 28,
    warning: 130,
    keyword: 91,
    string: 28,
    comment: 241,
    constant: 130,
    function: 26,
    page: 231,
    chosen: 254,
    bar: 253,
  },
};

/** How text is put on the screen. */
export interface Look {
  /** The first is in use, and the other can be switched to. Without colour there is neither. */
  palettes: Palette[];
  ascii: boolean;
}

function themeOfTerminal(env: Machine['env']): Theme {
  // Some terminals give their background's colour as the last number of this variable.
  return /;(?:7|15)$/.test(env.COLORFGBG ?? '') ? 'light' : 'dark';
}

function palettesFor({ theme, colors }: Settings['tui'], env: Machine['env']): Palette[] {
  if (theme === 'none' || env.NO_COLOR) return [];
  const first = theme === 'auto' ? themeOfTerminal(env) : theme;
  const other = first === 'dark' ? 'light' : 'dark';
  // The user's colours suit one background, so the other theme does not take them.
  return [{ ...PALETTES[first], ...colors }, PALETTES[other]];
}

/** A missing locale says nothing: containers have none, and are used from modern terminals. */
function lacksUnicode(env: Machine['env']): boolean {
  if (/^(?:dumb|vt\d+)$/.test(env.TERM ?? '')) return true;
  const locale = [env.LC_ALL, env.LC_CTYPE, env.LANG].find(Boolean);
  if (locale === undefined) return false;
  const namesEncoding = locale.includes('.');
  return namesEncoding ? !/utf-?8/i.test(locale) : ['C', 'POSIX'].includes(locale);
}

export function lookFor(settings: Settings['tui'], env: Machine['env']): Look {
  const { characters } = settings;
  const ascii = characters === 'auto' ? lacksUnicode(env) : characters === 'ascii';
  return { palettes: palettesFor(settings, env), ascii };
}
