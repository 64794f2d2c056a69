import type { Turn } from '../../model/session.ts';
import { type Draft, type EntryContent, event, textParts } from './contents.ts';

type Mergeable = Exclude<EntryContent, { kind: 'result' | 'permission-mode' }>;

/**
 * Agents record a command's output, a prompt's attachments and a compaction's summary apart from
 * the thing itself. This adds such a content to the opener that it belongs to. Any other content,
 * and one whose opener is not there, is given back as an item of its own.
 */
export function mergeOrDraft(content: Mergeable, opener: Turn['opener']): Draft | undefined {
  switch (content.kind) {
    case 'command-output':
      if (opener?.kind !== 'command') {
        return event('notice', 'Command output', '', {
          parts: textParts('terminal', content.text),
        });
      }
      opener.output = [opener.output, content.text].filter(Boolean).join('\n');
      return undefined;

    case 'injected':
      if (opener?.kind !== 'command' || content.callId) {
        const label = content.callId ? 'Instructions loaded' : 'Context added';
        return event('context', label, '', { parts: textParts('markdown', content.text) });
      }
      opener.expansion = `${opener.expansion}\n\n${content.text}`.trim();
      return undefined;

    case 'compact-summary':
      if (opener?.kind !== 'compaction' || opener.summary !== '') {
        return { kind: 'compaction', summary: content.text };
      }
      opener.summary = content.text;
      return undefined;

    case 'prompt-context':
      if (opener?.kind !== 'prompt') {
        const { label = '', ...part } = content.part;
        return event('context', label, '', { parts: [part] });
      }
      opener.context.push(content.part);
      return undefined;

    default:
      return content;
  }
}
