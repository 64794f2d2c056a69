import { stripAnsi } from '../../base/ansi.ts';
import type { TextLine } from '../../base/lines.ts';
import { type EntryContent, prompt } from '../../session/entries/contents.ts';
import { isBuildLog } from '../shared/build-log.ts';
import type { Format, LineParser } from '../shared/format.ts';
import { MessageChain, type TextMessage, type TextRole } from '../shared/text-messages.ts';

const USER_LABEL = /^(?:\*\*)?(?:Human|User):(?:\*\*)?(?:\s|$)/im;
const ASSISTANT_LABEL = /^(?:\*\*)?(?:Assistant|Claude):(?:\*\*)?(?:\s|$)/im;
const QUOTE_MARK = /^> /m;
const CODE_FENCE = /^\s*```/;

class DialogueParser implements LineParser<TextMessage> {
  readonly #chain: MessageChain;
  #open: { line: number; role: TextRole; lines: string[] } | undefined;
  /** Once a prompt has had a label, a line that begins with ">" is a quotation in a message. */
  #usesLabels = false;
  #inCode = false;
  #inQuotedPrompt = false;

  constructor(path: string) {
    this.#chain = new MessageChain(path);
  }

  read({ number, text }: TextLine): TextMessage[] {
    // Some editors end lines with a carriage return alone, and a terminal's log colours the labels.
    return text.split('\r').flatMap((line) => this.#take(number, stripAnsi(line)));
  }

  end(): TextMessage[] {
    if (!this.#open) return [];
    const { line, role, lines } = this.#open;
    const text = lines.join('\n').trim();
    if (text === '') return [];
    const content: EntryContent = role === 'user' ? prompt(text) : { kind: 'reply', text };
    return [this.#chain.next({ line, role, idSource: text, contents: [content] })];
  }

  /** Gives the message that this line ends, if it begins another. */
  #take(number: number, text: string): TextMessage[] {
    const wasQuoted = this.#inQuotedPrompt;
    const isQuoted = !this.#inCode && !this.#usesLabels && QUOTE_MARK.test(text);
    this.#inQuotedPrompt = isQuoted;

    if (!this.#inCode && USER_LABEL.test(text)) {
      this.#usesLabels = true;
      return this.#begin(number, 'user', text.replace(USER_LABEL, ''));
    }
    if (!this.#inCode && ASSISTANT_LABEL.test(text)) {
      return this.#begin(number, 'assistant', text.replace(ASSISTANT_LABEL, ''));
    }
    const words = isQuoted ? text.replace(QUOTE_MARK, '') : text;
    if (isQuoted && !wasQuoted) return this.#begin(number, 'user', words);

    if (CODE_FENCE.test(text)) this.#inCode = !this.#inCode;
    if (!this.#open || (wasQuoted && !isQuoted)) return this.#begin(number, 'assistant', text);
    this.#open.lines.push(words);
    return [];
  }

  #begin(line: number, role: TextRole, text: string): TextMessage[] {
    const ended = this.end();
    this.#open = { line, role, lines: [text] };
    return ended;
  }
}

function isDialogue(head: string): boolean {
  if (/^\s*Human:/.test(head)) return true;
  if (ASSISTANT_LABEL.test(head)) return USER_LABEL.test(head) || QUOTE_MARK.test(head);
  return /^\s*> /.test(head) && !isBuildLog(head);
}

/** Messages that begin `Human:`, `Assistant:` or `> `. */
export const dialogueFormat: Format<TextMessage> = {
  recognises: isDialogue,
  parser: (path) => new DialogueParser(path),
};
