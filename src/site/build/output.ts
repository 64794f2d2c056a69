import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { ExitCode, UserError } from '../../base/errors.ts';
import { asObject, asText, tryParseJson } from '../../base/json.ts';
import { SITE_MARKER } from '../../session/site-urls.ts';

export type Visibility = 'private' | 'public';

const NAME = String.raw`[\w.-]+`;
/** The only files that a build ever deletes. Anything else in the folder is the user's. */
const OUR_FILES = new RegExp(
  `^(?:${[
    String.raw`(?:sessions|projects|files)/${NAME}/(?:(?:index|versions|(?:page|code|tools|errors|files)(?:-\d+)?|agent-${NAME})\.html|data-\w{16}\.js|\w{16}\.\w{3,4}|session\.md)`,
    String.raw`config/\w{16}\.html`,
    String.raw`notes/${NAME}-\w{6}\.html`,
    String.raw`search/(?:\w{12}/)?${NAME}\.js`,
  ].join('|')})$`,
);
/** Left by file managers, git and Pages. They do not make a folder somebody else's. */
const HARMLESS = ['.DS_Store', 'Thumbs.db', '.git', '.gitkeep', '.gitignore', '.nojekyll', 'CNAME'];

export function listFiles(folder: string): string[] {
  if (!existsSync(folder)) return [];
  const within = (relative: string): string[] =>
    readdirSync(join(folder, relative), { withFileTypes: true }).flatMap((entry) => {
      const path = relative + entry.name;
      return entry.isDirectory() ? (entry.name === '.git' ? [] : within(`${path}/`)) : path;
    });
  return within('');
}

function refuse(message: string, hint: string): never {
  throw new UserError(message, { hint, exitCode: ExitCode.Usage });
}

/** The build that a folder holds. Refuses a folder that is not ours to write to. */
export function inspectFolder(folder: string, visibility: Visibility): string | undefined {
  const stats = statSync(folder, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (!stats.isDirectory())
    refuse(`${folder} is a file, not a folder.`, 'Name another folder with --out.');
  if (!existsSync(join(folder, SITE_MARKER))) {
    if (readdirSync(folder).every((name) => HARMLESS.includes(name))) return undefined;
    refuse(
      `${folder} is not empty, and Scrollback did not make it.`,
      'Name an empty or new folder with --out. Nothing was changed.',
    );
  }
  const marker = asObject(tryParseJson(readFileSync(join(folder, SITE_MARKER), 'utf8')));
  // A marker that a crash left empty may have been a private build's.
  const held = marker.visibility === 'public' ? 'public' : 'private';
  if (held !== visibility)
    refuse(
      `${folder} holds a ${held} build, and this one is ${visibility}.`,
      'Name another folder with --out, or delete that one first.',
    );
  return asText(marker.build);
}

type Paths = Pick<ReadonlySet<string>, 'has'>;

export interface Written {
  /** By path, each file's size. */
  files: Record<string, number>;
  /** How many of them differed from what was there. */
  written: number;
}

/** A site's folder. A file is written only when its content differs. */
export class SiteFolder {
  removed = 0;
  readonly root: string;
  readonly visibility: Visibility;
  readonly #madeFolders = new Set<string>();
  readonly #existing: Set<string>;

  constructor(root: string, visibility: Visibility) {
    this.root = root;
    this.visibility = visibility;
    this.#existing = new Set(listFiles(root));
  }

  has(path: string): boolean {
    return this.#existing.has(path);
  }

  /** While a build is under way the marker names none, so that after a crash nothing is taken on trust. */
  mark(build?: string): void {
    mkdirSync(this.root, { recursive: true });
    writeFileSync(
      join(this.root, SITE_MARKER),
      `${JSON.stringify({ visibility: this.visibility, build })}\n`,
    );
  }

  write(path: string, content: string | Buffer, tally: Written): void {
    const [target, bytes] = [
      join(this.root, path),
      typeof content === 'string' ? Buffer.from(content) : content,
    ];
    tally.files[path] = bytes.length;
    if (
      this.has(path) &&
      statSync(target).size === bytes.length &&
      readFileSync(target).equals(bytes)
    )
      return;
    if (!this.#madeFolders.has(dirname(target))) mkdirSync(dirname(target), { recursive: true });
    this.#madeFolders.add(dirname(target));
    writeFileSync(target, bytes);
    this.#existing.add(path);
    tally.written++;
  }

  /** Deletes the files of earlier builds that this one does not have. */
  sweep(wanted: Paths, formerlyOurs: Paths): void {
    for (const path of this.#existing) {
      if (wanted.has(path) || !(formerlyOurs.has(path) || OUR_FILES.test(path))) continue;
      rmSync(join(this.root, path));
      this.removed++;
      const folder = dirname(join(this.root, path));
      if (folder.startsWith(this.root + sep) && readdirSync(folder).length === 0) rmdirSync(folder);
    }
  }
}
