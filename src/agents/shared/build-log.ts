/** How build tools announce what they run. Each begins with "> ", as a typed prompt may. */
const ANNOUNCEMENTS = [
  // npm and pnpm: "> app@1.0.0 build", or "> @scope/app@ build /its/folder" without a version.
  /^> (?:@[\w.~-]+\/)?[\w.~-]+@(?:\d\S*)? \S+(?: (?:\/|[A-Z]:\\).*)?$/,
  // npm, for a package without a name: the script's name and its command, between blank lines.
  /^\n> [\w:.-]+\n> .+\n$/,
  // Gradle and Nx.
  /^> (?:Task :|Configure project :|nx run \S+$| NX {2})/,
];

/** Whether the first line of a text that begins with "> " was printed by a build tool. */
export function isBuildLog(head: string): boolean {
  const lines = head.split('\n').map((line) => line.trimEnd());
  const first = lines.findIndex((line) => line.startsWith('> '));
  if (first < 0) return false;
  const alone = lines[first] ?? '';
  const withNeighbours = first > 0 ? lines.slice(first - 1, first + 3).join('\n') : '';
  return ANNOUNCEMENTS.some((pattern) => pattern.test(alone) || pattern.test(withNeighbours));
}
