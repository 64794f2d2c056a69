import { asText } from '../../../base/json.ts';
import type { EntryContent } from '../../../session/entries/contents.ts';
import { unknownEvent } from '../../shared/unknown-event.ts';
import type { RecordContext } from './context.ts';
import { eventContents } from './events.ts';
import { itemContents, mailContents } from './items.ts';
import type { RolloutRecord } from './rollout.ts';

const BOOKKEEPING = new Set(
  `dynamic_tools_updated inter_agent_communication_metadata retained_context security_risk_score
  session_meta state timing_record token_usage_record turn_context world_state`.split(/\s+/),
);

/** What one record says. */
export function recordContents(record: RolloutRecord, context: RecordContext): EntryContent[] {
  const { type, payload } = record;
  if (type === 'response_item') return itemContents(payload, context);
  if (type === 'event_msg') return eventContents(payload, context);
  if (type === 'inter_agent_communication') return mailContents(payload, context);
  // Its `replacement_history` only repeats earlier lines, which stay in the file.
  if (type === 'compacted') return [{ kind: 'compaction', summary: asText(payload.message) ?? '' }];
  return BOOKKEEPING.has(type) ? [] : [unknownEvent(context, `line of type ${type}`, payload)];
}
