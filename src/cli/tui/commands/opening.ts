import type { SessionSummary } from '../../../model/summary.ts';
import type { Browser } from '../browser.ts';
import { menu } from '../dialogs.ts';
import { type Actions, command, onSession } from './command.ts';

/** The folder comes from a transcript, so the user sees it before an agent is started there. */
function offerToResume(summary: SessionSummary, actions: Actions, browser: Browser): void {
  const plan = actions.planResume(summary);
  const title = browser.isActive(summary)
    ? 'Resume, though an agent may be at work in it'
    : 'Resume';
  browser.field = menu(plan.description, [{ title, run: () => plan.run() }]);
}

const openInBrowser = onSession((summary, actions) => actions.openInBrowser(summary));
const openInEditor = onSession((summary, actions) => actions.openInEditor(summary));

export const OPENING = [
  command('Resume in its agent', ['Ctrl+R'], onSession(offerToResume)),
  command('Open in the browser', ['b'], openInBrowser),
  command('Open in the editor', ['E'], openInEditor),
];
