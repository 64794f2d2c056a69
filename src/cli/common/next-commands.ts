import { posixCommand } from '../../base/shell.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { sessionsNamed } from '../../catalog/queries/select.ts';
import type { ReadRequest } from '../../export/hand-over/request.ts';
import { shortId } from '../../model/ids.ts';
import type { Context } from './context.ts';

// Commands that are printed for the user to run next. They work later, and from any folder.

/** The flags by which this command found its sessions. */
export function inputFlags({ options, pathOf }: Context): string[] {
  const pathFlags = (flag: string, ...paths: (string | undefined)[]): string[] =>
    paths.flatMap((path) => (path === undefined ? [] : [flag, pathOf(path)]));
  return [
    ...pathFlags('--source', ...(options.source ?? []), ...(options.claudeDir ?? [])),
    ...pathFlags('--data-dir', options.dataDir),
    ...pathFlags('--config', options.config),
    ...(options.allSources ? ['--all-sources'] : []),
    ...(options.sample ? ['--sample'] : []),
  ];
}

/** The short id, unless another session shares it. */
export function lastingId(catalog: Catalog, id: string): string {
  const short = shortId(id);
  return sessionsNamed(catalog, short).length === 1 ? short : id;
}

export function showCommand(
  context: Context,
  name: string,
  request: Partial<ReadRequest> & { find?: string },
): string {
  const { turns, detail = 'answers', budget, part, find } = request;
  const words = [posixCommand(['scrollback', 'show', name])];
  if (turns !== undefined) words.push(`--turns ${turns}`);
  if (detail !== 'answers') words.push(`--detail ${detail}`);
  if (find) words.push(posixCommand(['--find', find]));
  if (budget !== undefined) words.push(`--budget ${budget}`);
  if (part !== undefined) words.push(`--part ${part}`);
  return [...words, posixCommand(inputFlags(context))].join(' ').trimEnd();
}

export function noteCommand(context: Context, name: string): string {
  return posixCommand(['scrollback', 'notes', name, ...inputFlags(context)]);
}
