// Claude Code wraps what it adds to a message in tags. They are not XML: nothing in them is escaped, and people quote
// them. So a tag counts only at the start or end of a block, or on lines of its own.

export interface Tag {
  name: string;
  attributes: string;
  body: string;
}

const NAMES = [
  'agent-message',
  'bash-(?:input|stdout|stderr)',
  'channel',
  'command-(?:name|message|args|contents)',
  'cross-session-message',
  'fork-boilerplate',
  'ide_(?:selection|opened_file|diagnostics)',
  'local-command-(?:stdout|stderr|caveat)',
  'skill-format',
  'system-reminder',
  'task-notification',
  'teammate-message',
  'user-(?:memory-input|prompt-submit-hook)',
];
const OPENING = new RegExp(String.raw`\s*<(${NAMES.join('|')})( [^>\n]{0,500})?>`, 'y');
const REMINDER = { open: '<system-reminder>', close: '</system-reminder>' };
/** These hold arbitrary output or typing, which may itself mention the closing tag. */
const GREEDY = /^(?:bash-input|command-args|local-command-std)/;

function readTag(text: string, from: number): { tag: Tag; end: number } | undefined {
  OPENING.lastIndex = from;
  const [opening, name, attributes = ''] = OPENING.exec(text) ?? [];
  if (!opening || !name) return undefined;
  const start = from + opening.length;
  const closing = `</${name}>`;
  const first = text.indexOf(closing, start);
  if (first < 0) return undefined;
  const close = GREEDY.test(name) ? text.lastIndexOf(closing) : first;
  return { tag: { name, attributes, body: text.slice(start, close) }, end: close + closing.length };
}

/** Takes away the reminders that were appended to a prompt or a result. */
export function stripReminders(text: string): string {
  let rest = text;
  for (let trimmed = rest.trimEnd(); trimmed.endsWith(REMINDER.close); trimmed = rest.trimEnd()) {
    const start = trimmed.lastIndexOf(REMINDER.open);
    const standsApart = start === 0 || /[\n>]/.test(trimmed.charAt(start - 1));
    if (start < 0 || !(standsApart || trimmed.charAt(start + REMINDER.open.length) === '\n')) break;
    // When that reminder was closed earlier, what follows it was typed, stray closing tag and all.
    if (trimmed.indexOf(REMINDER.close, start) < trimmed.length - REMINDER.close.length) break;
    rest = trimmed.slice(0, start).trimEnd();
  }
  return rest;
}

/** The tags that open a block, and the text that follows them. */
export function splitTags(text: string): { tags: Tag[]; rest: string } {
  const tags: Tag[] = [];
  let at = 0;
  for (let found = readTag(text, at); found; found = readTag(text, at)) {
    tags.push(found.tag);
    at = found.end;
  }
  const rest = stripReminders(text.slice(at)).replace(
    /<\/?pasted_content id="[^"\n]{0,100}">/g,
    '',
  );
  return { tags, rest: rest.replace(/^\s*\n/, '').trimEnd() };
}

/** The body of an element inside a tag's body. */
export function innerText(body: string, name: string): string | undefined {
  const start = body.indexOf(`<${name}>`);
  const end =
    name === 'result' ? body.lastIndexOf(`</${name}>`) : body.indexOf(`</${name}>`, start);
  return start >= 0 && end > start ? body.slice(start + name.length + 2, end).trim() : undefined;
}

export function attributeOf({ attributes }: Tag, name: string): string | undefined {
  return new RegExp(`\\b${name}="([^"]*)"`).exec(attributes)?.[1];
}
