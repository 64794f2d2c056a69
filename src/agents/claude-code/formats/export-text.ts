import { stripAnsi } from '../../../base/ansi.ts';
import type { SourceRecord } from '../../../model/input.ts';
import type { RecordReader, SourceFormat } from '../../shared/format.ts';
import { TextMessages } from '../../shared/text-messages.ts';

const BANNER = /Claude Code v(\d[\d.]*)/;
const PROMPT = /^[>❯]\s/;
const BULLET = /^[⏺●]\uFE0F?\s/;
const RESULT = /^\s*⎿\s*/;
const RULE = /^[─╌]{20}/;
const CALL = /^([A-Z][\w ]{0,30}|[\w-]+ - [\w-]+ \(MCP\))\((.*)\)$/s;

/** The names that the terminal shows, each with the tool's own name and the input that its argument is. */
const TOOLS = new Map([
  ['Bash', ['Bash', 'command']],
  ['Read', ['Read', 'file_path']],
  ['Update', ['Edit', 'file_path']],
  ['Write', ['Write', 'file_path']],
  ['Fetch', ['WebFetch', 'url']],
  ['Web Search', ['WebSearch', 'query']],
]);

interface Block {
  line: number;
  fromUser: boolean;
  said: string[];
  result?: string[];
}

function promptRecords(
  { line }: Block,
  said: string,
  result: string,
  messages: TextMessages,
): SourceRecord[] {
  const [, name, args = ''] = /^(\/[\w:-]+)(?:\s+(.*))?$/s.exec(said) ?? [];
  if (!name) return [messages.record(line, 'user', result ? `${said}\n\n⎿ ${result}` : said)];
  return [
    messages.record(
      line,
      'user',
      `<command-name>${name}</command-name><command-args>${args}</command-args>`,
    ),
    messages.record(line, 'user', `<local-command-stdout>${result}</local-command-stdout>`),
  ];
}

function blockRecords(block: Block, messages: TextMessages): SourceRecord[] {
  const said = block.said.join('\n').trim();
  const result = block.result?.join('\n').trim() ?? '';
  if (block.fromUser) return said ? promptRecords(block, said, result, messages) : [];
  const [, shown, argument = ''] =
    block.result && !said.endsWith('to expand)') ? (CALL.exec(said) ?? []) : [];
  if (!shown) return [messages.record(block.line, 'assistant', [said, result].join('\n\n').trim())];

  const [name = shown, field = 'input'] = TOOLS.get(shown) ?? [];
  const id = `line-${block.line}`;
  const outcome = {
    type: 'tool_result',
    tool_use_id: id,
    content: result,
    is_error: /^(?:Error|Interrupted)/.test(result),
  };
  return [
    messages.record(block.line, 'assistant', [
      {
        type: 'tool_use',
        id,
        name,
        input: { [field]: field === 'query' ? argument.replace(/^"|"$/g, '') : argument },
      },
    ]),
    messages.record(block.line, 'user', [outcome]),
  ];
}

function reader(name: string): RecordReader {
  const messages = new TextMessages(name);
  let block: Block | undefined;
  /** What came before the banner. It is the shell, unless no banner comes. */
  let early: SourceRecord[] | undefined = [];
  let inInputBox = false;

  const close = (): SourceRecord[] => {
    const records = block ? blockRecords(block, messages) : [];
    block = undefined;
    return records;
  };

  const take = (number: number, text: string): SourceRecord[] => {
    const afterRule = inInputBox;
    inInputBox = RULE.test(text);
    // A capture of the screen ends with the input box and its placeholder, and then the status line.
    if (afterRule && PROMPT.test(text)) return close();
    if (inInputBox || /^[✻✽✶✳✢] /.test(text)) return [];
    if (PROMPT.test(text) || BULLET.test(text)) {
      const records = close();
      block = { line: number, fromUser: PROMPT.test(text), said: [text.replace(/^\S+\s/, '')] };
      return records;
    }
    if (!block) {
      const folder = /(?:\s{2}|cwd: )(~[\\/]\S*|\/\S+|[A-Z]:\\\S*)[\s│]*$/.exec(
        text.slice(0, 300),
      )?.[1];
      messages.facts.cwd ??= folder;
    } else if (RESULT.test(text)) (block.result ??= []).push(text.replace(RESULT, ''));
    else (block.result ?? block.said).push(text.replace(block.result ? /^ {1,5}/ : /^ {1,2}/, ''));
    return [];
  };

  return {
    read({ number, text: raw }) {
      const text = stripAnsi(raw).trimEnd();
      const version = early && BANNER.exec(text)?.[1];
      if (version) {
        messages.facts.version = version;
        early = block = undefined;
        return [];
      }
      const records = take(number, text);
      if (!early) return records;
      early.push(...records);
      if (!BULLET.test(text)) return [];
      const held = early;
      early = undefined;
      return held;
    },
    end: () => [...(early ?? []), ...close()],
  };
}

/** The terminal's rendering of a session, as `/export` or a screen capture saves it. */
export const exportTextFormat: SourceFormat = {
  recognises: (head) => /^[>❯]\s/m.test(head) && (BANNER.test(head) || /^[⏺●]/m.test(head)),
  reader,
};
