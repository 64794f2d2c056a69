import { once } from 'node:events';
import { join } from 'node:path';
import { gatherInput } from '../../archive/gather.ts';
import { openCatalog, withCatalog } from '../../catalog/open.ts';
import type { Filter } from '../../catalog/queries/select.ts';
import type { Progress } from '../../model/input.ts';
import type { Context } from '../common/context.ts';
import { describeNotice } from '../common/log.ts';
import { amount } from '../common/options.ts';
import { inputFlags } from '../common/next-commands.ts';
import { NO_SESSIONS, selected } from '../common/sessions.ts';
import { localClock } from '../common/clock.ts';
import { Browser } from '../tui/browser.ts';
import { control } from '../tui/control.ts';
import { lookFor } from '../tui/look.ts';
import { Presets } from '../tui/presets.ts';
import type { Screen } from '../tui/screen.ts';
import { fileActions } from './tui-files.ts';
import { planResume } from './tui-resume.ts';
import { searchActions } from './tui-search.ts';

function createBrowser(context: Context, filter: Filter): Browser {
  const { settings, machine, options, now } = context;
  const { tui } = settings;
  const theme = options.color === false ? 'none' : tui.theme;
  return new Browser({
    look: lookFor({ ...tui, theme }, machine.env),
    filter,
    now,
    display: {
      thinking: false,
      tools: false,
      wraps: true,
      times: tui.times,
      tokens: tui.tokens,
      lineNumbers: tui.line_numbers,
      numbersTurns: true,
      clock: localClock(settings),
    },
    select: (catalog, own) => selected(context, catalog, own),
  });
}

export async function browse(context: Context, screen: Screen, filter: Filter): Promise<void> {
  const { settings, machine, options } = context;
  const browser = createBrowser(context, filter);

  function progressOf(verb: string): Progress {
    return (_stage, done, total) => {
      browser.message = `${verb} ${done} of ${total}…`;
      draw();
    };
  }

  async function refresh(): Promise<string> {
    const input = await gatherInput(settings, machine, options);
    const progress = progressOf('Reading session');
    const opening = { settings, policy: settings.redact, progress, keepsResponsive: true };
    // `withCatalog` mends a damaged cache but closes it again, so a second opening follows.
    await withCatalog(input, opening, () => undefined);
    const catalog = await openCatalog(input, opening);
    browser.useCatalog(catalog);
    const [fault] = catalog.marks.faults;
    if (fault) return describeNotice(fault);
    return catalog.sessions.length === 0 ? NO_SESSIONS : '';
  }

  const draw = control(browser, screen, {
    ...fileActions(context, browser, screen),
    ...searchActions(context, browser, progressOf('Indexing')),
    presets: new Presets(join(settings.data_dir, 'presets.json')),
    refresh,
    planResume(summary) {
      const files = browser.catalog?.inputOf(summary.id)?.files ?? [];
      return planResume(context, screen, { summary, files }, refresh);
    },
    inputFlags: inputFlags(context),
    parseAmount: amount,
    size: () => screen.size,
    copy: (text) => screen.copy(text),
    quit: () => process.exit(0),
  });
  if (settings.tui.mouse) screen.reportMouse();

  // The screen fills in three stages: empty panels, the sessions, and the colours of code.
  draw();

  browser.message = await refresh();
  browser.load();
  draw();

  if (settings.tui.highlight) {
    const { loadHighlighter } = await import('../../site/markup/highlighter.ts');
    browser.display.highlight = await loadHighlighter();
    browser.conversation?.refold();
    draw();
  }

  await once(screen.streams.stdin, 'end');
}
