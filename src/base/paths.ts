// Paths in a transcript belong to the machine that wrote it, so `node:path` cannot be used on them.

export function baseName(path: string): string {
  return path.split(/[\\/]/).findLast((segment) => segment !== '') ?? path;
}

export function isAbsolutePath(path: string): boolean {
  return /^(?:[\\/~]|[A-Za-z]:[\\/])/.test(path);
}

/** The project that a working directory belongs to. A worktree counts as its repository. */
export function projectPath(cwd: string): string {
  const [repository = cwd] = cwd.split(/[\\/]\.(?:claude[\\/])?worktrees[\\/]/, 1);
  return /^(?:[A-Za-z]:)?[\\/]?$/.test(repository) ? repository : repository.replace(/[\\/]$/, '');
}

/** A path from the root of its project, the same in every worktree. A path outside the project is kept. */
export function projectRelative(path: string, cwd: string | undefined): string {
  if (cwd === undefined) return path;
  const root = projectPath(cwd);
  if (path === root) return '.';
  if (!path.startsWith(root) || !/[\\/]/.test(path.charAt(root.length))) return path;
  const inside = path.slice(root.length + 1).replaceAll('\\', '/');
  return inside.replace(/^\.(?:claude\/)?worktrees\/[^/]+(?:\/|$)/, '') || '.';
}
