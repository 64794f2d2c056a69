import type { CallResult, Outcome } from '../../../model/session.ts';

const REFUSAL = /^(?:The user doesn't want to|User (?:chose to stay in plan mode|rejected))/;
const CUT_OFF =
  /^(?:\[Request interrupted by user|Sibling tool call errored|Cancelled: parallel tool call|Interrupted\b)/;
const FEEDBACK = /(?:the user said|reason for the rejection):\s*/;
const ADVICE = /\n\nNote: The user's next message may contain/;

export function outcomeOf(
  { text, isError, detail }: Omit<CallResult, 'anchor'>,
  denied: boolean,
): Outcome {
  if (denied || (isError && REFUSAL.test(text))) return 'refused';
  const stopped =
    typeof detail === 'object' &&
    detail !== null &&
    'interrupted' in detail &&
    detail.interrupted === true;
  if (stopped || (isError && CUT_OFF.test(text))) return 'interrupted';
  return isError ? 'error' : 'success';
}

/** Separates a refusal from the words that the user typed with it. */
export function splitFeedback(text: string): { refusal: string; feedback: string } {
  const found = FEEDBACK.exec(text);
  if (!found) return { refusal: text, feedback: '' };
  const [feedback = ''] = text.slice(found.index + found[0].length).split(ADVICE, 1);
  const refusal = text.slice(0, text.lastIndexOf('.', found.index) + 1);
  return { refusal, feedback: feedback.trim() };
}
