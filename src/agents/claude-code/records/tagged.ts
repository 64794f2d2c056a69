import type { Part } from '../../../model/parts.ts';
import { command, type EntryContent, event, textParts } from '../../../session/entries/contents.ts';
import { attributeOf, innerText, type Tag } from './tags.ts';

function slashCommand(tags: readonly Tag[]): EntryContent[] {
  const body = (name: string): string | undefined =>
    tags.find((tag) => tag.name === `command-${name}`)?.body;
  const name = (body('name') ?? body('message'))?.trim();
  return name === undefined
    ? []
    : [command(name.startsWith('/') ? name : `/${name}`, body('args') ?? '')];
}

function notification({ body }: Tag): EntryContent {
  const status = innerText(body, 'status');
  const summary = innerText(body, 'summary');
  const parts = [
    ...textParts('markdown', innerText(body, 'result')),
    ...textParts('text', innerText(body, 'event') ?? (summary === undefined ? body : undefined)),
  ];
  const extras = { parts, failed: status === 'failed', subagentId: innerText(body, 'task-id') };
  return event('notification', status ? `Task ${status}` : 'Task update', summary, extras);
}

function mail(tag: Tag): EntryContent {
  const sender = ['teammate_id', 'from', 'source']
    .map((name) => attributeOf(tag, name))
    .find(Boolean);
  const parts = textParts(
    tag.body.trimStart().startsWith('{') ? 'text' : 'markdown',
    tag.body.trim(),
    'input',
  );
  const extras = { parts, subagentId: sender };
  return event(
    'message',
    sender ? `Message from ${sender}` : 'Message',
    attributeOf(tag, 'summary'),
    extras,
  );
}

function fromTag(tag: Tag): EntryContent[] {
  const { name, body } = tag;
  if (/-std(?:out|err)$/.test(name))
    return body.trim() ? [{ kind: 'command-output', text: body }] : [];
  if (name.endsWith('-message') && name !== 'command-message') return [mail(tag)];
  switch (name) {
    case 'channel':
      return [mail(tag)];
    case 'bash-input':
      return [command('!', body)];
    case 'user-memory-input':
      return [command('#', body)];
    case 'task-notification':
      return [notification(tag)];
    case 'user-prompt-submit-hook':
      return [event('hook', 'UserPromptSubmit hook', '', { parts: textParts('terminal', body) })];
    case 'fork-boilerplate':
    case 'command-contents':
      return [{ kind: 'injected', text: body }];
    default:
      return [];
  }
}

/** What the tags of one line say, apart from editor context. */
export function taggedContents(tags: readonly Tag[]): EntryContent[] {
  return [...slashCommand(tags), ...tags.flatMap(fromTag)];
}

export function editorContext(tags: readonly Tag[]): Part[] {
  return tags
    .filter(({ name }) => name.startsWith('ide_'))
    .map(({ name, body }) => ({
      kind: 'text',
      role: 'output',
      label: name === 'ide_selection' ? 'Selected in the editor' : 'Open in the editor',
      text: body
        .replace(/\s?This may or may not be related to the current task\.\s?$/, '')
        .trimEnd(),
    }));
}
