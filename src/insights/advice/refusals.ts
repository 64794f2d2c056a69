import { oneLine } from '../../base/text.ts';
import type { Observation } from '../../model/advice.ts';
import type { CallView } from '../../model/call-view.ts';
import { isCall, type ToolCall } from '../../model/session.ts';
import { wordsOf } from '../../session/display/items.ts';
import { type OpenSession, placedItems } from '../../session/display/open-session.ts';
import { commandOf } from '../call-command.ts';
import { following } from '../failures.ts';
import { linkTo } from '../item-links.ts';
import { isSaidByUser } from '../user-words.ts';
import { stepsOf } from './steps.ts';

const QUOTE_LENGTH = 200;

function kindOf(
  { category }: ToolCall,
  { cause, parts }: CallView,
): 'refusal' | 'block' | undefined {
  // Sending a plan back, or passing over a question, is how those tools are used.
  if (category === 'plan' || category === 'question') return undefined;
  if (cause === 'refused') return 'refusal';
  // A command that ran and met a locked file was not stopped by any rule.
  const hasRun = parts.some((part) => part.kind === 'terminal' && part.exitCode !== undefined);
  return cause === 'blocked' || (cause === 'permission' && !hasRun) ? 'block' : undefined;
}

/** The step that an error quotes first, or else the last, since earlier steps lead up to that. */
function stoppedStep(command: string, error = ''): string | undefined {
  const { all, working } = stepsOf(command);
  const quoted = all.find(({ text }) => text.includes(' ') && error.includes(text));
  return (quoted ?? working.at(-1))?.name;
}

function subjectOf({ category }: ToolCall, view: CallView): string | undefined {
  const command = commandOf(view);
  if (command !== undefined) return stoppedStep(command, view.errorLine);
  if (category === 'edit') return `Edit ${view.target}`;
  return view.targetIsPath ? `${view.label} ${view.target}` : view.label;
}

/** The calls that the user, a hook or a setting did not allow. */
export function refusalsIn(opened: OpenSession): Observation[] {
  return opened.session.threads.flatMap((thread) => {
    const placed = placedItems([thread]);
    return placed.flatMap(({ item, turn }, position): Observation[] => {
      if (!isCall(item) || item.outcome === 'success') return [];
      const view = opened.viewOf(item);
      const kind = kindOf(item, view);
      const subject = kind && subjectOf(item, view);
      if (!kind || !subject) return [];

      const link = linkTo(opened, item);
      const text = oneLine(commandOf(view) ?? `${view.label} ${view.target}`, QUOTE_LENGTH);
      if (kind === 'block') {
        const occasion = linkTo(opened, turn.opener ?? item).key;
        return [{ ...link, kind, subject, text, detail: view.errorLine, occasion }];
      }
      const said = following(placed, position).find(isSaidByUser)?.item;
      const detail = said && oneLine(wordsOf(said), QUOTE_LENGTH);
      // One answer may refuse several calls.
      const occasion = linkTo(opened, said ?? turn.opener ?? item).key;
      return [{ ...link, kind, subject, text, detail, occasion }];
    });
  });
}
