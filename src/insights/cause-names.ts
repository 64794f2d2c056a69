import type { Cause } from '../model/call-view.ts';

export const CAUSE_NAMES: Record<Cause, string> = {
  refused: 'Refused by the user',
  interrupted: 'Interrupted or cancelled',
  stale: 'Stale or unread file',
  'no-match': 'No match, or too many',
  permission: 'Permission',
  blocked: 'Blocked by a hook or rule',
  'invalid-input': 'Invalid input',
  'too-large': 'Too large',
  timeout: 'Timeout',
  'not-found': 'Not found',
  network: 'Network',
  'exit-code': 'Exit code',
  other: 'Other',
};
