import { plural } from '../../../base/format.ts';
import { EXPORT_FORMATS } from '../../../config/choices.ts';
import type { Format } from '../../../export/registry.ts';
import type { SessionSummary } from '../../../model/summary.ts';
import type { Browser } from '../browser.ts';
import { menu } from '../dialogs.ts';
import { type Actions, command, NO_SESSION, onSession } from './command.ts';

function toggleSelected({ id }: SessionSummary, _actions: Actions, { selection }: Browser): void {
  if (selection.has(id)) selection.delete(id);
  else selection.add(id);
}

function selectAllOrNone({ selection, sessions }: Browser): void {
  if (selection.size > 0) {
    selection.clear();
    return;
  }
  for (const { summary } of sessions.rows) selection.add(summary.id);
}

/** The selected sessions, or else the one at the cursor. */
function sessionsToExport({ selection, sessions, catalog }: Browser): SessionSummary[] {
  if (selection.size > 0) return [...selection].flatMap((id) => catalog?.summary(id) ?? []);
  return sessions.current ? [sessions.current.summary] : [];
}

async function exportSessions(
  browser: Browser,
  actions: Actions,
  format?: Format,
): Promise<string> {
  const sessions = sessionsToExport(browser);
  if (sessions.length === 0) return NO_SESSION;
  const plan = await actions.planExport(sessions, format);
  const [first, ...others] = plan.existing;
  if (first === undefined) return plan.write('keep both');

  const label =
    others.length === 0
      ? `${first} exists already`
      : `${plural(plan.existing.length, 'file')} exist already`;
  browser.field = menu(label, [
    { title: 'Keep both', run: () => plan.write('keep both') },
    { title: 'Replace', run: () => plan.write('replace') },
  ]);
  return '';
}

function chooseFormat(browser: Browser, actions: Actions): void {
  const choices = EXPORT_FORMATS.map((format) => ({
    title: format,
    run: () => exportSessions(browser, actions, format),
  }));
  browser.field = menu('Export as', choices);
}

export const EXPORTING = [
  command('Select, or unselect', ['x'], onSession(toggleSelected)),
  command('Select all, or none', ['X'], selectAllOrNone),
  command('Export to this folder', ['e'], exportSessions),
  command('Export in another format', ['Ctrl+E'], chooseFormat),
];
