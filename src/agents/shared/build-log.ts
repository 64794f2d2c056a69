/** How build tools announce what they run. Each begins with "> ", as a typed prompt may. */
const ANNOUNCEMENTS = [
  // npm and pnpm: "> app@1.0.0 build", or "> @scope/app@ build /its/folder" without a version.
  /^> (?:@[\w.~-]+\/)?[\w.~-]+@(?:\d\S*)? \S+(?: (?:\/|[A-Z]:\\).*)?$/,
  // pnpm, for a package with neither a name nor a version: "> @ build /its/folder".
  /^> @ \S+ (?:\/|[A-Z]:\\)/,
  // npm, for a package without a name: the script's name and its command, between blank lines.
  /^\n> [\w:.-]+\n> .+\n$/,
  // Gradle and Nx.
  /^> (?:Task :|Configure project :|nx run \S+$| NX {2})/,
];

/** Yarn announces itself without a "> ", but the tools that it runs may print one. */
const YARN_HEADING = /^\s*yarn (?:run|workspaces?) v\d/;

/** Whether a text begins as Yarn's log does, or its first line with "> " is a build tool's. */
export function isBuildLog(head: string): boolean {
  if (YARN_HEADING.test(head)) return true;
  const lines = head.split('\n').map((line) => line.trimEnd());
  const first = lines.findIndex((line) => line.startsWith('> '));
  if (first < 0) return false;
  const alone = lines[first] ?? '';
  const withNeighbours = first > 0 ? lines.slice(first - 1, first + 3).join('\n') : '';
  return ANNOUNCEMENTS.some((pattern) => pattern.test(alone) || pattern.test(withNeighbours));
}
