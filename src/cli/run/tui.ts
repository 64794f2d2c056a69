import { once } from 'node:events';
import { join } from 'node:path';
import { gatherInput } from '../../archive/gather.ts';
import { openCatalog, withCatalog } from '../../catalog/open.ts';
import type { Filter } from '../../catalog/queries/select.ts';
import { dataPaths } from '../../config/locations.ts';
import { chooseContents, EVERYTHING } from '../../export/choose.ts';
import { EXPORTERS, type Format } from '../../export/registry.ts';
import { writeExport } from '../../export/write-file.ts';
import type { Progress } from '../../model/input.ts';
import type { SessionSummary } from '../../model/summary.ts';
import { openPage } from '../common/browser.ts';
import type { Context } from '../common/context.ts';
import { describeNotice } from '../common/log.ts';
import { NO_SESSIONS, selected } from '../common/sessions.ts';
import { localClock } from '../common/clock.ts';
import { Browser } from '../tui/browser.ts';
import type { Actions } from '../tui/commands.ts';
import { control } from '../tui/control.ts';
import type { Theme } from '../tui/render.ts';
import type { Screen } from '../tui/screen.ts';

/** A page is the screen less the title bar, the status line, and one line that stays in view. */
const ROWS_OUTSIDE_PAGE = 3;

/** The actions that write a session to a file. */
function fileActions(
  { settings, machine }: Context,
  browser: Browser,
  screen: Screen,
): Pick<Actions, 'save' | 'openInBrowser' | 'openInEditor'> {
  const scratch = join(dataPaths(settings.data_dir).cache, 'opened');

  async function write(summary: SessionSummary, format: Format, folder: string): Promise<string> {
    const exporter = await EXPORTERS[format]();
    const path = join(folder, `${summary.id}.${exporter.extension}`);
    const { catalog } = browser;
    if (catalog) {
      const session = chooseContents(catalog, summary, EVERYTHING);
      const pieces = exporter.write([session], { catalog, metadata: true });
      const mayOverwrite = folder === scratch;
      await writeExport(path, pieces, mayOverwrite);
    }
    return path;
  }

  return {
    async save(summary) {
      const path = await write(summary, settings.export.format, machine.cwd);
      return `Wrote ${path}`;
    },
    async openInBrowser(summary) {
      const path = await write(summary, 'html', scratch);
      const opened = await openPage(path, machine);
      return opened ? `Opened ${path}` : `No browser was found. The page is ${path}`;
    },
    async openInEditor(summary) {
      const path = await write(summary, 'markdown', scratch);
      const usualEditor = machine.platform === 'win32' ? 'notepad' : 'vi';
      const editor = machine.env.VISUAL ?? machine.env.EDITOR ?? usualEditor;
      const succeeded = screen.lend(editor, path);
      return succeeded ? '' : `${editor} failed. Set EDITOR to your editor.`;
    },
  };
}

function themeFor({ machine, options }: Context): Theme {
  if (machine.env.NO_COLOR || options.color === false) return 'none';
  // Some terminals give their background's colour as the last number of this variable.
  const hasLightBackground = /;(?:7|15)$/.test(machine.env.COLORFGBG ?? '');
  return hasLightBackground ? 'light' : 'dark';
}

export async function browse(context: Context, screen: Screen, filter: Filter): Promise<void> {
  const { settings, machine, options } = context;
  const browser = new Browser({
    theme: themeFor(context),
    filter,
    clock: localClock(settings),
    select: (catalog, own) => selected(context, catalog, own),
  });

  const progress: Progress = (_stage, done, total) => {
    browser.message = `Reading ${done} of ${total} sessions…`;
    draw();
  };
  const refresh = async (): Promise<string> => {
    const input = await gatherInput(settings, machine, options);
    const opening = { settings, policy: settings.redact, progress, keepsResponsive: true };
    // `withCatalog` mends a damaged cache but closes it again, so a second opening follows.
    await withCatalog(input, opening, () => undefined);
    const catalog = await openCatalog(input, opening);
    browser.useCatalog(catalog);
    const [fault] = catalog.marks.faults;
    if (fault) return describeNotice(fault);
    return catalog.sessions.length === 0 ? NO_SESSIONS : '';
  };
  const draw = control(browser, screen, {
    ...fileActions(context, browser, screen),
    refresh,
    quit: () => process.exit(0),
    copy: (text) => screen.copy(text),
    pageHeight: () => screen.size.height - ROWS_OUTSIDE_PAGE,
  });

  // The screen fills in three stages: empty panels, the sessions, and the colours of code.
  draw();

  browser.message = await refresh();
  browser.load();
  draw();

  const { loadHighlighter } = await import('../../site/markup/highlighter.ts');
  browser.display.highlight = await loadHighlighter();
  browser.conversation?.refold();
  draw();

  await once(screen.streams.stdin, 'end');
}
