import { unique } from '../../../base/collections.ts';
import { plural } from '../../../base/format.ts';
import { countLines } from '../../../base/text.ts';
import type { CallContext, Description } from '../../../session/tools/define.ts';
import { fields, plain, terminal } from '../../../session/tools/parts.ts';

type SearchContext = Pick<CallContext<unknown>, 'output' | 'relative'>;

/** The path at the start of a line such as "src/app.ts:12:text". */
const LEADING_PATH = /^((?:[A-Za-z]:)?[^\s:]*[./][^\s:]*):/;

export interface Search {
  pattern: string;
  /** The file or folder that was searched. */
  path?: string;
  /** The kind of files that were searched, such as `*.ts`. */
  filter?: unknown;
  /** The pattern is for the names of files. By default it is for their content. */
  byName?: boolean;
}

/** What a search found, when its output is one path to a line. `remark` fits any other line. */
export function foundFiles({ output, relative }: SearchContext, remark: RegExp): Description {
  const paths = output.split('\n').filter((line) => line !== '' && !remark.test(line));
  const files = paths.map((path) => ({ path: relative(path) }));
  return {
    note: plural(paths.length, 'file'),
    parts: [files.length > 0 ? { kind: 'files', role: 'output', files } : plain(output)],
    files: paths.map((path) => ({ path, action: 'search' })),
  };
}

/** What a search found, when its output is like grep's. `nothing` fits one without matches. */
export function foundLines({ output }: SearchContext, nothing: RegExp): Description {
  const lineStarts = output.split('\n').map((line) => line.slice(0, 300));
  const paths = unique(lineStarts.flatMap((start) => LEADING_PATH.exec(start)?.[1] ?? []));
  const isEmpty = output === '' || nothing.test(output);
  return {
    note: isEmpty ? 'no matches' : plural(countLines(output), 'line'),
    parts: [terminal(output)],
    files: paths.map((path) => ({ path, action: 'search' })),
  };
}

/** A search by name or by content. `found` is from `foundFiles` or `foundLines`. */
export function describeSearch(
  { output, relative }: SearchContext,
  { pattern, path, filter, byName }: Search,
  found: Description = { parts: [terminal(output)] },
): Description {
  const searchKind = byName ? 'glob' : 'grep';
  return {
    ...found,
    files: found.files?.map((file) => ({ ...file, searchKind })),
    target: pattern,
    run: { verb: 'Searched for', noun: 'pattern' },
    parts: [
      fields({ Pattern: pattern, In: path && relative(path), Files: filter }),
      ...found.parts,
    ],
  };
}

/** The list of what a folder holds. */
export function describeFolder(path: string | undefined, output: string): Description {
  return { path: path ?? '.', parts: [terminal(output)] };
}
