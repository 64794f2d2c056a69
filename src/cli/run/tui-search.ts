import type { Progress } from '../../model/input.ts';
import type { Context } from '../common/context.ts';
import type { Browser } from '../tui/browser.ts';
import type { Actions } from '../tui/commands/command.ts';

/** The terminal browser's search across sessions. Its code is loaded when it is first used. */
export function searchActions(
  { now, machine }: Context,
  browser: Browser,
  progress: Progress,
): Pick<Actions, 'search' | 'readNote'> {
  return {
    async search(query, limit) {
      const { searchArchive } = await import('../../search/search-archive.ts');
      return searchArchive(browser.openCatalog, {
        query,
        limit,
        progress,
        filter: browser.filter,
        role: browser.display.role,
        selecting: { now: now(), cwd: machine.cwd },
      });
    },
    async readNote(name) {
      const { loadNotes } = await import('../../notes/load.ts');
      const { findNote } = await import('../../notes/find.ts');
      const { noteMarkdown } = await import('../../notes/note-markdown.ts');
      const { notes } = await loadNotes(browser.openCatalog);
      return noteMarkdown(findNote(notes, name));
    },
  };
}
