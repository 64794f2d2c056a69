/** Why a call failed, by the key that `--cause` and the JSON use. */
export const CAUSE_NAMES = {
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
} as const;

export type Cause = keyof typeof CAUSE_NAMES;
