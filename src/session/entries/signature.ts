import { shortHash } from '../../base/hash.ts';
import { type EntryContent, withoutMode } from './contents.ts';

/**
 * What is hashed of a content. An entry without an id gets its anchor from the hash, and anchors
 * are in URLs, so these shapes stay as they are even when the types gain or rename a field.
 */
function hashedForm(content: EntryContent): unknown {
  switch (content.kind) {
    case 'result':
      // A result's details differ between copies of one record.
      return [content.callId, content.result.text + (content.feedback ?? '')];
    case 'call': {
      const { kind, id, name, input, outcome } = content;
      return { kind, id, name, input, outcome, agentIds: [] };
    }
    case 'event': {
      const { subagentId, ...fields } = content;
      return { ...fields, agentId: subagentId };
    }
    default:
      return content;
  }
}

/** The same for every copy of what an entry says. */
export function signatureOf(contents: readonly EntryContent[]): string {
  return shortHash(JSON.stringify(withoutMode(contents).map(hashedForm)));
}
