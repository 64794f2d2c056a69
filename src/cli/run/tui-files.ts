import { lstatSync } from 'node:fs';
import { basename, join } from 'node:path';
import { plural } from '../../base/format.ts';
import { dataPaths } from '../../config/locations.ts';
import { chooseContents, EVERYTHING } from '../../export/choose.ts';
import type { Exporter } from '../../export/exporter.ts';
import { EXPORTERS, type Format } from '../../export/registry.ts';
import { writeExport } from '../../export/write-file.ts';
import type { SessionSummary } from '../../model/summary.ts';
import { openPage } from '../common/browser.ts';
import type { Context } from '../common/context.ts';
import type { Browser } from '../tui/browser.ts';
import type { Actions, ExportPlan } from '../tui/commands/command.ts';
import type { Screen } from '../tui/screen.ts';

function isTaken(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

/** `ID.md`, or else `ID-2.md`, and so on. */
function freePath(folder: string, id: string, extension: string): string {
  let path = join(folder, `${id}.${extension}`);
  for (let copy = 2; isTaken(path); copy++) path = join(folder, `${id}-${copy}.${extension}`);
  return path;
}

/** The terminal browser's actions that write sessions to files. */
export function fileActions(
  { settings, machine }: Context,
  browser: Browser,
  screen: Screen,
): Pick<Actions, 'planExport' | 'openInBrowser' | 'openInEditor'> {
  function piecesOf(summary: SessionSummary, exporter: Exporter): ReturnType<Exporter['write']> {
    const catalog = browser.openCatalog;
    const session = chooseContents(catalog, summary, EVERYTHING);
    return exporter.write([session], { catalog, metadata: true });
  }

  async function planExport(
    sessions: SessionSummary[],
    format = settings.export.format,
  ): Promise<ExportPlan> {
    const exporter = await EXPORTERS[format]();
    const { extension } = exporter;
    const usualPath = ({ id }: SessionSummary): string => join(machine.cwd, `${id}.${extension}`);
    const existing = sessions.map(usualPath).filter(isTaken);
    return {
      existing: existing.map((path) => basename(path)),
      async write(ifExisting) {
        const replaces = ifExisting === 'replace';
        let path = '';
        for (const summary of sessions) {
          path = replaces ? usualPath(summary) : freePath(machine.cwd, summary.id, extension);
          await writeExport(path, piecesOf(summary, exporter), replaces);
        }
        if (sessions.length === 1) return `Wrote ${path}`;
        return `Wrote ${plural(sessions.length, 'file')} in ${machine.cwd}`;
      },
    };
  }

  async function writeToCache(summary: SessionSummary, format: Format): Promise<string> {
    const exporter = await EXPORTERS[format]();
    const { cache } = dataPaths(settings.data_dir);
    const path = join(cache, 'opened', `${summary.id}.${exporter.extension}`);
    await writeExport(path, piecesOf(summary, exporter), true);
    return path;
  }

  return {
    planExport,
    async openInBrowser(summary) {
      const path = await writeToCache(summary, 'html');
      const opened = await openPage(path, machine);
      return opened ? `Opened ${path}` : `No browser was found. The page is ${path}`;
    },
    async openInEditor(summary) {
      const path = await writeToCache(summary, 'markdown');
      const isWindows = machine.platform === 'win32';
      const editor = machine.env.VISUAL ?? machine.env.EDITOR ?? (isWindows ? 'notepad' : 'vi');
      // The path goes through the environment, so that the shell never reads it as syntax.
      const argument = isWindows ? '"%SCROLLBACK_FILE%"' : '"$SCROLLBACK_FILE"';
      const env = { ...machine.env, SCROLLBACK_FILE: path };
      const status = await screen.lend(`${editor} ${argument}`, [], { shell: true, env });
      return status === 0 ? '' : `${editor} failed. Set EDITOR to your editor.`;
    },
  };
}
