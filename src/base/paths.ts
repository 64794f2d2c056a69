// Paths in a transcript belong to the machine that wrote it, so `node:path` cannot be used on them.

export const FILE_SYSTEM_ROOT = /^(?:[A-Za-z]:)?[\\/]?$/;

export function baseName(path: string): string {
  return path.split(/[\\/]/).findLast((segment) => segment !== '') ?? path;
}

/** An absolute path, but not one that Windows would fetch from another machine. */
export function isLocalPath(path: string): boolean {
  return /^(?:\/(?![\\/])|[A-Za-z]:[\\/])/.test(path);
}

/** It begins with no slash, drive, home directory or URL's scheme. */
export function isRelativePath(path: string): boolean {
  return !/^(?:[\\/]|~(?:[\\/]|$)|[A-Za-z][\w+.-]*:[\\/])/.test(path);
}

/** A drive, a share, or a masked home that goes on with a backslash. */
export function isWindowsPath(path: string): boolean {
  return /^(?:[A-Za-z]:(?:[\\/]|$)|\\\\|\/\/\?\/|~\\)/.test(path);
}

/** `c:/x/` and `\\?\C:\x` are usually spelled `C:\x`. Other systems' paths have one spelling. */
export function usualSpelling(path: string): string {
  if (!isWindowsPath(path)) return path;
  return path
    .replaceAll('/', '\\')
    .replace(/^\\\\[?.]\\UNC\\/i, '\\\\')
    .replace(/^\\\\[?.]\\(?=[A-Za-z]:)/, '')
    .replace(/(?<=[^\\])\\+/g, '\\')
    .replace(/(?<!:)\\$/, '')
    .replace(/^[a-z]:/, (drive) => drive.toUpperCase());
}

/** The names in a path, without the empty ones that doubled and trailing slashes make. */
export function pathSegments(path: string): string[] {
  const [first = '', ...others] = usualSpelling(path).split(/[\\/]/);
  return [first, ...others.filter((name) => name !== '' && name !== '.')];
}

/** The same for all spellings of one path. Only Windows is taken to ignore case. */
export function pathKey(path: string, ignoresCase = isWindowsPath(path)): string {
  const key = pathSegments(path).join('/') || path;
  return ignoresCase ? key.toLowerCase() : key;
}

export function isSamePath(a: string, b: string): boolean {
  const ignoresCase = isWindowsPath(a) || isWindowsPath(b);
  return pathKey(a, ignoresCase) === pathKey(b, ignoresCase);
}

/** Whether a path is a folder, or lies inside it. */
export function isAtOrBelow(folder: string, path: string): boolean {
  const ignoresCase = isWindowsPath(folder) || isWindowsPath(path);
  return `${pathKey(path, ignoresCase)}/`.startsWith(`${pathKey(folder, ignoresCase)}/`);
}

/** The names that lead from a folder to a path, if that lies inside it. A root holds nothing. */
export function segmentsBelow(folder: string, path: string): string[] | undefined {
  if (FILE_SYSTEM_ROOT.test(folder)) return isSamePath(folder, path) ? [] : undefined;
  if (!isAtOrBelow(folder, path)) return undefined;
  return pathSegments(path).slice(pathSegments(folder).length);
}

/** Where a path leads from a folder, with each `..` worked out. */
export function resolvePath(folder: string | undefined, path: string): string {
  const isRelative = folder !== undefined && isRelativePath(path);
  if (!isRelative && !/[\\/]\.\.(?:[\\/]|$)/.test(path)) return path;
  const whole = isRelative ? `${folder}/${path}` : path;
  const [root = '', ...names] = pathSegments(whole);
  const kept: string[] = [];
  for (const name of names) {
    if (name === '..') kept.pop();
    else kept.push(name);
  }
  if (!isWindowsPath(whole)) return [root, ...kept].join('/') || '/';
  // A share begins with two backslashes, of which the names keep one.
  return [root || '\\', ...kept].join('\\');
}
