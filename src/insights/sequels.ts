/** What can follow a failure. */
export const SEQUELS = {
  'retry-worked': 'A retry worked',
  'retry-failed': 'A retry failed too',
  'other-approach': 'Claude went another way',
  'user-stepped-in': 'You stepped in',
  nothing: 'Nothing followed',
} as const;
