import { asList, asNumber, asObject, asText, type JsonObject } from '../../../base/json.ts';
import type { Outcome } from '../../../model/session.ts';
import {
  type EntryContent,
  type ResultContent,
  toolCall,
} from '../../../session/entries/contents.ts';
import type { MediaStore } from '../../../session/entries/media.ts';
import { categoryOf } from '../../../session/tools/toolkit.ts';
import { toolkit } from '../tools/toolkit.ts';
import { REFUSAL, withExitCode } from '../tools/wording.ts';
import { mediaOf } from './attachments.ts';
import type { Row } from './rows.ts';

const FEEDBACK = /with the following feedback: (.+)/s;
const ABORTED = /^(?:Error: )?(?:Tool execution aborted|The operation was aborted|Cancelled)/;
/** What the shell tool adds to the output of a command that did not end by itself. */
const SHELL_REMARK = /\s*<(bash|shell)_metadata>\n([^<]*)\n<\/\1_metadata>\s*$/;

/** The fields of `metadata` that our tools show. The others repeat the output, or whole files. */
const DETAILS = ['answers', 'diff', 'truncated'];

type Ending = Pick<ResultContent, 'outcome' | 'feedback'> & { text: string };

function endingOfError(text: string): Ending {
  if (REFUSAL.test(text)) return { outcome: 'refused', text, feedback: FEEDBACK.exec(text)?.[1] };
  return { outcome: ABORTED.test(text) ? 'interrupted' : 'error', text };
}

/** A command that fails is `completed` like any other. Only its exit code tells. */
function endingOfOutput(output: string, { exit }: JsonObject): Ending {
  const [remarkWithTags = '', , remark = ''] = SHELL_REMARK.exec(output) ?? [];
  const printed = output.slice(0, output.length - remarkWithTags.length);
  if (remark.includes('User aborted')) return { outcome: 'interrupted', text: printed || remark };
  if (remark.includes('exceeding timeout')) {
    return { outcome: 'error', text: `${remark}\n${printed}` };
  }
  const exitCode = asNumber(exit) ?? 0;
  const outcome: Outcome = exitCode === 0 ? 'success' : 'error';
  return { outcome, text: exitCode === 0 ? output : withExitCode(output, exitCode) };
}

function resultOf(callId: string, state: JsonObject, store: MediaStore): ResultContent[] {
  if (state.status !== 'completed' && state.status !== 'error') return [];
  const metadata = asObject(state.metadata);
  const { text, ...ending } =
    state.status === 'error'
      ? endingOfError(asText(state.error) ?? '')
      : endingOfOutput(asText(state.output) ?? '', metadata);
  const detail = Object.fromEntries(
    Object.entries(metadata).filter(([name]) => DETAILS.includes(name)),
  );
  const media = asList(state.attachments).flatMap((file) => mediaOf(asObject(file), store) ?? []);
  const result = { text, media, isError: ending.outcome !== 'success', detail };
  return [{ kind: 'result', callId, ...ending, result }];
}

/** A part holds a call and its result. Some providers number calls afresh in every reply. */
export function callContents({ id, info }: Row, store: MediaStore): EntryContent[] {
  const name = asText(info.tool) ?? 'unknown';
  const state = asObject(info.state);
  const call = toolCall({ id, name, category: categoryOf(toolkit, name), input: state.input });
  return [call, ...resultOf(id, state, store)];
}
