import { isAbsolute, relative, sep } from 'node:path';

/** Whether a path from a file stays inside any folder that it is joined to, on every platform. */
export function isSafeRelativePath(path: string): boolean {
  const hasDrive = /^[A-Za-z]:/.test(path);
  if (hasDrive || path.includes('\0')) return false;
  return path.split(/[\\/]/).every((segment) => !['', '.', '..'].includes(segment));
}

/** Whether `path` is `folder` itself or lies under it. */
export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}
