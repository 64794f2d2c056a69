/** What came after a failed call. */
export type FollowUpKind =
  'retry-worked' | 'retry-failed' | 'other-approach' | 'user-stepped-in' | 'nothing';

/** `speaker` is the name of the session's agent. */
export function followUpLabel(kind: FollowUpKind, speaker: string): string {
  const labels: Record<FollowUpKind, string> = {
    'retry-worked': 'A retry worked',
    'retry-failed': 'A retry failed too',
    'other-approach': `${speaker} went another way`,
    'user-stepped-in': 'You stepped in',
    nothing: 'Nothing followed',
  };
  return labels[kind];
}
