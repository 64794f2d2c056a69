import { asObject, type JsonObject } from '../../../base/json.ts';
import type { StoredBytes } from '../../../model/input.ts';
import type { RecordDetails } from '../../agent.ts';
import { readRecords } from '../../shared/format.ts';
import { detailsOfRecords } from '../../shared/record-details.ts';
import { FORMATS, type RolloutRecord, unwrap } from '../records/rollout.ts';

/** By the name that the export gives it, a field that is given as it was recorded. */
const COPIED_FIELDS = Object.entries({
  subtype: 'type',
  uuid: 'id',
  role: 'role',
  phase: 'phase',
  name: 'name',
  toolUseId: 'call_id',
  turnId: 'turn_id',
  cwd: 'cwd',
  version: 'cli_version',
  model: 'model',
  effort: 'effort',
  permissionMode: 'approval_policy',
  exitCode: 'exit_code',
});

function detailsOf({ type, timestamp, payload }: RolloutRecord): JsonObject {
  const copied = COPIED_FIELDS.map(([name, field]): [string, unknown] => [name, payload[field]]);
  const usage = asObject(payload.info).last_token_usage;
  const all = Object.entries({ type, timestamp, ...Object.fromEntries(copied), usage });
  return Object.fromEntries(all.filter(([, value]) => value != null));
}

export function recordDetails(bytes: StoredBytes, path: string): AsyncIterable<RecordDetails> {
  return detailsOfRecords(readRecords(FORMATS, bytes, path), (record) => detailsOf(unwrap(record)));
}
