import { isAbsolute, relative, sep } from 'node:path';

/** Whether a path that came from a file stays inside whatever folder it is joined to, on every platform. */
export function isSafeRelativePath(path: string): boolean {
  return (
    !/^[A-Za-z]:|\0/.test(path) &&
    path.split(/[\\/]/).every((segment) => !['', '.', '..'].includes(segment))
  );
}

/** Whether a path is a folder, or lies under it. */
export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}
