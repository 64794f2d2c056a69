import { stripAnsi } from '../../base/ansi.ts';
import type { SourceRecord } from '../../model/input.ts';
import type { RecordReader, SourceFormat } from '../shared/format.ts';
import { TextMessages } from '../shared/text-messages.ts';

const USER = /^(?:\*\*)?(?:Human|User):(?:\*\*)?(?:\s|$)/im;
const ASSISTANT = /^(?:\*\*)?(?:Assistant|Claude):(?:\*\*)?(?:\s|$)/im;
const QUOTED = /^> /m;

function reader(name: string): RecordReader {
  const messages = new TextMessages(name);
  let open: { line: number; role: 'user' | 'assistant'; lines: string[] } | undefined;
  let named = false;
  let fenced = false;
  let quoting = false;

  const close = (): SourceRecord[] => {
    const text = open?.lines.join('\n').trim();
    return open && text ? [messages.record(open.line, open.role, text)] : [];
  };
  const begin = (line: number, role: 'user' | 'assistant', text: string): SourceRecord[] => {
    const records = close();
    open = { line, role, lines: [text] };
    return records;
  };

  const take = (number: number, text: string): SourceRecord[] => {
    const wasQuoting = quoting;
    // Where the user's turns are named, a line that begins with ">" is a quotation inside a message.
    quoting = !fenced && !named && QUOTED.test(text);
    if (!fenced && USER.test(text)) {
      named = true;
      return begin(number, 'user', text.replace(USER, ''));
    }
    if (!fenced && ASSISTANT.test(text))
      return begin(number, 'assistant', text.replace(ASSISTANT, ''));
    if (quoting && !wasQuoting) return begin(number, 'user', text.slice(2));
    if (/^\s*```/.test(text)) fenced = !fenced;
    if (!open || (wasQuoting && !quoting)) return begin(number, 'assistant', text);
    open.lines.push(quoting ? text.slice(2) : text);
    return [];
  };
  // Some editors end lines with a carriage return alone, and a terminal's log colours the speakers' names.
  return {
    read: ({ number, text }) => text.split('\r').flatMap((line) => take(number, stripAnsi(line))),
    end: close,
  };
}

/** Messages that begin `Human:`, `Assistant:` or `> `. */
export const dialogueTextFormat: SourceFormat = {
  recognises: (head) =>
    /^\s*(?:> |Human:)/.test(head) ||
    (ASSISTANT.test(head) && (USER.test(head) || QUOTED.test(head))),
  reader,
};
