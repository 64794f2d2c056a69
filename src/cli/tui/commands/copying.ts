import type { Item } from '../../../model/session.ts';
import type { SessionSummary } from '../../../model/summary.ts';
import { codeBlocksOf } from '../../../session/display/code-blocks.ts';
import { partsOf, wordsOf } from '../../../session/display/items.ts';
import { passageOf } from '../../../session/display/passages.ts';
import { partText } from '../../../session/part-text.ts';
import { restoreAndResume } from '../../../session/resume.ts';
import type { CallViews } from '../../../session/tools/describe.ts';
import { type Actions, command, onSession, type Run } from './command.ts';

function messageOf(item: Item, viewOf: CallViews): string {
  return wordsOf(item) || passageOf(item, viewOf);
}

function codeOf(item: Item, viewOf: CallViews): string {
  const part = partsOf(item, viewOf).find(({ kind }) => kind === 'code' || kind === 'diff');
  if (part) return partText(part);
  const blocks = codeBlocksOf(item, viewOf);
  return blocks.map(({ code }) => code).join('\n\n');
}

function copyAtCursor(textOf: (item: Item, viewOf: CallViews) => string): Run {
  return ({ conversation }, actions) => {
    const item = conversation?.current?.item;
    const text = item && textOf(item, conversation.viewOf);
    if (!text) return 'There is none at the cursor.';
    actions.copy(text);
    return 'Copied.';
  };
}

function copyResumeCommand(summary: SessionSummary, actions: Actions): string {
  const resume = restoreAndResume(summary, actions.inputFlags);
  if (!resume) return 'This session cannot be resumed.';
  actions.copy(resume);
  return `Copied: ${resume}`;
}

export const COPYING = [
  command('Copy the message', ['c'], copyAtCursor(messageOf)),
  command('Copy its code', ['C'], copyAtCursor(codeOf)),
  command('Copy the resume command', ['R'], onSession(copyResumeCommand)),
];
