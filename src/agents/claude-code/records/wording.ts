import type { Prompt } from '../../../model/session.ts';

// Texts that Claude Code writes in the place of the user or the model, known only by their words.

export function isCompactSummary(text: string): boolean {
  return text.startsWith('This session is being continued from');
}

export function isEmptyReply(text: string): boolean {
  return text.trim() === '' || text === '(no content)';
}

/** Approving a plan with a cleared context starts a session with the plan as its prompt. */
export function viaOf(text: string): Prompt['via'] {
  return text.startsWith('Implement the following plan:') ? 'plan' : 'typed';
}
