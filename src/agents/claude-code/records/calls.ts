import { asObject } from '../../../base/json.ts';
import type { Outcome, ToolCall } from '../../../model/session.ts';
import { type Draft, type ResultContent, toolCall } from '../../../session/entries/contents.ts';
import { categoryOf } from '../../../session/tools/toolkit.ts';
import { toolkit } from '../tools/toolkit.ts';

type Result = ResultContent['result'];

const REFUSAL = /^(?:The user doesn't want to|User (?:chose to stay in plan mode|rejected))/;
const CUT_OFF =
  /^(?:\[Request interrupted by user|Sibling tool call errored|Cancelled: parallel tool call|Interrupted\b)/;
/** In a refusal, what the user typed comes after the first of these and before the second. */
const FEEDBACK_LEAD = /(?:the user said|reason for the rejection):\s*/;
const ADVICE_TO_MODEL = /\n\nNote: The user's next message may contain/;
/** Claude Code puts this in the user's place when they choose to talk a question over. */
const OWN_FEEDBACK = /^The user wants to clarify these questions/;

export function callContent(id: string, name: string, input: unknown): Draft<ToolCall> {
  return toolCall({ id, name, category: categoryOf(toolkit, name), input });
}

function outcomeOf({ text, isError, detail }: Result): Outcome {
  if (isError && REFUSAL.test(text)) return 'refused';
  if (asObject(detail).interrupted === true) return 'interrupted';
  if (isError && CUT_OFF.test(text)) return 'interrupted';
  return isError ? 'error' : 'success';
}

/** Separates a refusal from the words that the user typed with it. */
function splitFeedback(text: string): { refusal: string; feedback?: string } {
  const lead = FEEDBACK_LEAD.exec(text);
  if (!lead) return { refusal: text };
  const [feedback = ''] = text.slice(lead.index + lead[0].length).split(ADVICE_TO_MODEL, 1);
  if (OWN_FEEDBACK.test(feedback)) return { refusal: text };
  const lastFullStop = text.lastIndexOf('.', lead.index);
  return { refusal: text.slice(0, lastFullStop + 1), feedback: feedback.trim() };
}

/** `isDenied` is for a record that says so itself. Older ones are known by their wording. */
export function resultContent(callId: string, result: Result, isDenied = false): ResultContent {
  const outcome = isDenied ? 'refused' : outcomeOf(result);
  if (outcome !== 'refused') return { kind: 'result', callId, outcome, result };
  const { refusal, feedback } = splitFeedback(result.text);
  return { kind: 'result', callId, outcome, result: { ...result, text: refusal }, feedback };
}
