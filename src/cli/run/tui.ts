import { spawn } from 'node:child_process';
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
import type { Context } from '../common/context.ts';
import { selected } from '../common/sessions.ts';
import { localClock } from '../common/tables.ts';
import { Browser } from '../tui/browser.ts';
import type { Actions } from '../tui/commands.ts';
import { control } from '../tui/control.ts';
import type { Screen } from '../tui/screen.ts';

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer' };

function fileActions(
  { settings, machine }: Context,
  browser: Browser,
  screen: Screen,
): Pick<Actions, 'save' | 'openInBrowser' | 'openInEditor'> {
  const scratch = join(dataPaths(settings.data_dir).cache, 'opened');
  const write = async (
    summary: SessionSummary,
    format: Format,
    folder: string,
  ): Promise<string> => {
    const [exporter, { catalog }] = [await EXPORTERS[format](), browser];
    const path = join(folder, `${summary.id}.${exporter.extension}`);
    if (catalog)
      await writeExport(
        path,
        exporter.write([chooseContents(catalog, summary, EVERYTHING)], { catalog, metadata: true }),
        folder === scratch,
      );
    return path;
  };
  return {
    save: async (summary) => `Wrote ${await write(summary, settings.export.format, machine.cwd)}`,
    async openInBrowser(summary) {
      const path = await write(summary, 'html', scratch);
      const child = spawn(machine.env.BROWSER ?? OPENERS[machine.platform] ?? 'xdg-open', [path], {
        stdio: 'ignore',
        detached: true,
      });
      child.unref();
      return once(child, 'spawn').then(
        () => `Opened ${path}`,
        () => `No browser was found. The page is ${path}`,
      );
    },
    async openInEditor(summary) {
      const editor =
        machine.env.VISUAL ??
        machine.env.EDITOR ??
        (machine.platform === 'win32' ? 'notepad' : 'vi');
      return screen.lend(editor, await write(summary, 'markdown', scratch))
        ? ''
        : `${editor} failed. Set EDITOR to your editor.`;
    },
  };
}

export async function browse(context: Context, screen: Screen, filter: Filter): Promise<void> {
  const { settings, machine, options } = context;
  // Some terminals say whether their background is light, as the last number of this variable.
  const shade = /;(?:7|15)$/.test(machine.env.COLORFGBG ?? '') ? 'light' : 'dark';
  const theme = machine.env.NO_COLOR || options.color === false ? 'none' : shade;
  const browser = new Browser({
    theme,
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
    // The first opening parses what has changed, and mends a damaged cache.
    await withCatalog(input, opening, () => undefined);
    const catalog = await openCatalog(input, opening);
    browser.useCatalog(catalog);
    return catalog.sessions.length === 0
      ? 'There are no sessions. Name where they are with --source, or try --sample.'
      : '';
  };
  const quit = (): void => process.exit(0);
  const draw = control(browser, screen, {
    ...fileActions(context, browser, screen),
    refresh,
    quit,
    copy: (text) => screen.copy(text),
    height: () => screen.size.height - 3,
  });

  draw();
  browser.message = await refresh();
  browser.load();
  draw();
  browser.display.highlight = await (
    await import('../../site/markup/highlighter.ts')
  ).loadHighlighter();
  browser.conversation?.refold();
  draw();
  await once(screen.streams.stdin, 'end');
}
