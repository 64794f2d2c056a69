import { existsSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { unique } from '../../base/collections.ts';
import { ExitCode, UserError } from '../../base/errors.ts';
import { plural } from '../../base/format.ts';
import { baseName, isLocalPath } from '../../base/paths.ts';
import { isWithin } from '../../base/safe-path.ts';
import { isBinary, oneLine } from '../../base/text.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import {
  type BlamedLine,
  blameLines,
  blameRuns,
  blameVersion,
  type LineOrigin,
} from '../../catalog/queries/blame.ts';
import { changesAfter, lastKnown, loadHistory } from '../../catalog/queries/file-history.ts';
import { redactedLines } from '../../catalog/queries/file-versions.ts';
import { readProjectFile } from '../../catalog/queries/project-file.ts';
import type { Filter } from '../../catalog/queries/select.ts';
import {
  checkoutOf,
  findTrackedFile,
  type TrackedFile,
  whatIsMissing,
} from '../../catalog/queries/tracked-files.ts';
import { shortId } from '../../model/ids.ts';
import { chosenClock } from '../common/clock.ts';
import type { Context } from '../common/context.ts';
import { findFile } from '../common/find-file.ts';
import { misuse } from '../common/misuse.ts';
import { reading } from '../common/sessions.ts';

const WORDS_LENGTH = 300;
/** A file with a line or a range. A compiler puts a column after the line. */
const PLACE = /^(.+?):(\d+)(?:-(\d+)|:\d+)?:?$/;

interface Target {
  name: string;
  range?: { first: number; last: number };
}

function parseTarget(typed: string): Target {
  const [, name, first, last = first] = PLACE.exec(typed) ?? [];
  if (name === undefined) return { name: typed };
  return { name, range: { first: Number(first), last: Number(last) } };
}

function linesIn(lines: BlamedLine[], { name, range }: Target): BlamedLine[] {
  if (!range) return lines;
  const { first, last } = range;
  if (first >= 1 && first <= last && first <= lines.length) return lines.slice(first - 1, last);
  throw misuse(
    `${name} has ${plural(lines.length, 'line')}.`,
    'Name a line or a range within them, such as FILE:1 or FILE:1-5.',
  );
}

/**
 * The filter chooses among files of one name. The history is that of all sessions, since without a
 * later change its lines would go to an earlier one.
 */
function fileToBlame(
  context: Context,
  catalog: Catalog,
  name: string,
  filter: Filter,
): TrackedFile {
  const absolute = context.pathOf(name);
  // A file in a known project has its own history or none. It never borrows that of a namesake.
  const isInProject = catalog.projects.some(({ path }) => isWithin(path, absolute));
  const exactName = isInProject && existsSync(absolute) ? absolute : name;
  const { path, project } = findFile(context, catalog, exactName, filter);
  // Another clone of the project is known by its folder's name.
  const isClone = absolute.endsWith(join(sep, baseName(project.path), path));
  const isOwn = isClone || checkoutOf(catalog, project, absolute) !== undefined;
  if (existsSync(absolute) && !isOwn && filter.project === undefined) {
    throw new UserError(`No session changed "${name}" in this folder.`, {
      hint: `${project.name} has a file of that name. If this is a copy of it, add --project.`,
      exitCode: ExitCode.NotFound,
    });
  }
  const inProject = catalog.sessions.filter((session) => session.project.slug === project.slug);
  return findTrackedFile(catalog, inProject, path, path);
}

/** The text of the file that was named, or else of the one in its project. */
function textOnDisk(typedPath: string, { path, project }: TrackedFile): string | undefined {
  const isNamed = existsSync(typedPath);
  if (!isNamed) {
    return isLocalPath(project.path) ? readProjectFile(project.path, path) : undefined;
  }
  const text = readProjectFile(dirname(typedPath), basename(typedPath));
  if (text !== undefined && !isBinary(text)) return text;
  throw new UserError(`There is no text of ${path} to explain.`, {
    hint: 'Name a text file of less than 8 MB.',
    exitCode: ExitCode.NotFound,
  });
}

/** The lines of the file on disk, or else of its last known version. */
async function blamed(
  context: Context,
  catalog: Catalog,
  file: TrackedFile,
  typedPath: string,
): Promise<{ lines: BlamedLine[]; version?: number }> {
  const history = await loadHistory(catalog, file);
  const text = textOnDisk(typedPath, file);
  if (text !== undefined) {
    // The history is redacted, so only a redacted text can be matched with it.
    const sessionIds = unique(file.changes.map(({ sessionId }) => sessionId));
    const redacted = await redactedLines(catalog, text, sessionIds);
    const shown = redacted.map((line) => `${line}\n`).join('');
    const { worktree } = checkoutOf(catalog, file.project, typedPath) ?? {};
    return { lines: blameLines(catalog, history, shown, worktree) };
  }

  const version = lastKnown(history.versions);
  if (!version?.text) {
    throw new UserError(`${file.path} is not on disk, and only parts of it were recorded.`, {
      hint: 'Run this in a checkout that has the file. "scrollback files log" lists its changes.',
      exitCode: ExitCode.NotFound,
    });
  }
  const lacking = changesAfter(history, version);
  const caveat = lacking > 0 ? ` It lacks ${plural(lacking, 'later recorded change')}.` : '';
  const news = `The file is not on disk. This is its last known version, v${version.number}.`;
  context.log.say(lacking > 0 ? 'warn' : 'info', news + caveat);
  return { lines: blameVersion(catalog, history, version), version: version.number };
}

function drawOrigin({ out, settings, now }: Context, origin: LineOrigin | undefined): string[] {
  if (!origin) return [out.paint('unknown', 'dim')];
  const { sessionId, turn, timestamp, title, prompt, latestPrompt = '', remark } = origin;
  const facts = [
    turn === undefined ? '' : `turn ${turn}`,
    chosenClock({ settings, now })(timestamp),
    title,
  ];
  const words = { In: origin.worktree ?? '', Prompt: prompt, Then: latestPrompt, Remark: remark };
  return [
    `${out.paint(shortId(sessionId), 'yellow')} ${out.paint(facts.filter(Boolean).join('  '))}`,
    ...Object.entries(words)
      .filter(([, text]) => text !== '')
      .map(([label, text]) => out.paint(`  ${label.padEnd(6)}  ${oneLine(text, WORDS_LENGTH)}`)),
  ];
}

function drawBlame(context: Context, lines: readonly BlamedLine[]): string[] {
  const { paint } = context.out;
  const width = String(lines.at(-1)?.line).length;
  return blameRuns(lines).flatMap((run) => [
    ...drawOrigin(context, run[0]?.origin),
    ...run.map(
      ({ line, text }) => `${paint(String(line).padStart(width), 'dim')} │ ${paint(text)}`,
    ),
    '',
  ]);
}

export function blameFile(context: Context, typed: string, filter: Filter): Promise<void> {
  const { out, log } = context;
  const target = parseTarget(typed);
  return reading(context, async (catalog) => {
    const file = fileToBlame(context, catalog, target.name, filter);
    const { lines: all, version } = await blamed(
      context,
      catalog,
      file,
      context.pathOf(target.name),
    );
    const lines = linesIn(all, target);

    const placed = lines.filter(({ origin }) => origin).length;
    const name = `${file.path} in ${file.project.name}`;
    const count = `Placed ${placed} of ${plural(lines.length, 'line')} by the history of ${name}.`;
    log.say('info', placed < lines.length ? `${count} ${whatIsMissing(catalog)}` : count);
    const answer = {
      path: file.path,
      project: file.project.name,
      version: version ?? null,
      lines: lines.map((line) => ({ ...line, origin: line.origin ?? null })),
    };
    return out.data(answer, () => drawBlame(context, lines));
  });
}
