import { projectRelative } from '../../agents/project-paths.ts';
import { terminalText } from '../../base/ansi.ts';
import { unique } from '../../base/collections.ts';
import { parseTime } from '../../base/dates.ts';
import { decodeText } from '../../base/decode.ts';
import { diffTexts } from '../../base/diff.ts';
import { ExitCode, UserError } from '../../base/errors.ts';
import { formatChanges, plural } from '../../base/format.ts';
import { oneLine } from '../../base/text.ts';
import { epochMs } from '../../base/time.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import {
  type FileVersion,
  fileVersions,
  readVersion,
} from '../../catalog/queries/file-versions.ts';
import { projectFiles } from '../../catalog/queries/files.ts';
import type { Filter } from '../../catalog/queries/select.ts';
import type { ProjectFile } from '../../model/file.ts';
import type { Project } from '../../model/summary.ts';
import { partText } from '../../session/part-text.ts';
import type { Context } from '../common/context.ts';
import { reading, selected } from '../common/sessions.ts';
import { localClock, shortId } from '../common/tables.ts';
import { drawDiff } from '../terminal/diff.ts';

interface Tracked extends Pick<ProjectFile, 'path' | 'project' | 'changes'> {
  versions: FileVersion[];
}

function whatIsMissing({ terms }: Catalog): string {
  return `Changes made through ${terms.shellTool}, or outside ${terms.program}, are not recorded.`;
}

function findFile(context: Context, catalog: Catalog, name: string, filter: Filter): Tracked {
  const sessions = selected(context, catalog, filter);
  const touched = projectFiles(catalog, sessions, 'changes');
  const projects = new Map<string, Project>(sessions.map(({ project }) => [project.slug, project]));
  const files = [...projects.values()].flatMap((project): Tracked[] => {
    const versions = fileVersions(catalog, project.slug);
    const changes = new Map(
      touched
        .filter((file) => file.project.slug === project.slug)
        .map((file) => [file.path, file.changes]),
    );
    return unique([...changes.keys(), ...versions.keys()]).map((path) => ({
      path,
      project,
      changes: changes.get(path) ?? [],
      versions: versions.get(path) ?? [],
    }));
  });
  const tests: ((file: Tracked) => boolean)[] = [
    ({ path, project }) =>
      [name, context.pathOf(name)].some(
        (given) => given !== path && projectRelative(given, project.path) === path,
      ),
    ({ path }) => path === name,
    ({ path }) => path.endsWith(`/${name}`),
  ];
  const [file, ...others] =
    tests.map((test) => files.filter(test)).find((found) => found.length > 0) ?? [];
  if (file && others.length === 0) return file;
  if (!file)
    throw new UserError(`No session changed "${name}".`, {
      hint: '"scrollback files" lists the files.',
      exitCode: ExitCode.NotFound,
    });
  const hint = `Give more of the path, or add --project: ${[file, ...others]
    .slice(0, 5)
    .map(({ path, project }) => `${path} in ${project.name}`)
    .join(', ')}`;
  throw new UserError(`"${name}" matches ${others.length + 1} files.`, {
    hint,
    exitCode: ExitCode.Usage,
  });
}

export async function listFiles(context: Context, filter: Filter): Promise<void> {
  const found = await reading(context, (catalog) =>
    projectFiles(catalog, selected(context, catalog, filter)),
  );
  const files = found.map(
    ({ project, path, reads, ranges, searches, edits, writes, added, removed, url }) => ({
      project: project.name,
      path,
      reads,
      ranges,
      searches,
      edits,
      writes,
      added,
      removed,
      url,
    }),
  );
  const rows = files.map((file) => [
    file.project,
    file.path,
    ...[file.reads, file.searches, file.edits + file.writes].map((count) => String(count || '')),
    file.url ? formatChanges(file) : '',
  ]);
  await context.out.data(files, () =>
    context.out.table({
      headings: ['Project', 'File', 'Reads>', 'Searches>', 'Changes>', 'Lines>'],
      rows,
    }),
  );
}

export function logFile(context: Context, name: string, filter: Filter): Promise<void> {
  const { out } = context;
  const clock = localClock(context.settings);
  return reading(context, (catalog) => {
    const file = findFile(context, catalog, name, filter);
    const changes = file.changes.map((event) => {
      const { sessionId, timestamp, action, added = 0, removed = 0, url } = event;
      const { prompt = '', part } = catalog.change(event) ?? {};
      const hunks = part?.kind === 'diff' ? part.hunks : diffTexts('', part ? partText(part) : '');
      return { sessionId, timestamp, action, added, removed, url, prompt, hunks };
    });
    const versions = file.versions.map(({ number, timestamp, sessionId }) => ({
      number,
      timestamp,
      sessionId,
    }));
    context.log.say('info', `This history may be partial. ${whatIsMissing(catalog)}`);
    return out.data({ path: file.path, project: file.project.name, changes, versions }, () => [
      ...changes.flatMap((change) => [
        `${out.paint(shortId(change.sessionId), 'yellow')} ${clock(change.timestamp)} ${change.action} ${formatChanges(change)}`,
        out.paint(oneLine(change.prompt, 300), 'bold'),
        ...drawDiff(change.hunks, out.paint),
        '',
      ]),
      ...versions.map(({ number, timestamp }) => `Backup v${number}  ${clock(timestamp)}`),
    ]);
  });
}

function versionAt(
  { now, settings, log }: Context,
  catalog: Catalog,
  { path, versions, changes }: Tracked,
  when: string | undefined,
): FileVersion {
  const number = /^v?(\d+)$/.exec(when ?? '')?.[1];
  const time =
    when === undefined || number
      ? Infinity
      : parseTime(when, { now: now(), timeZone: settings.time_zone }, 'end');
  const version = number
    ? versions[Number(number) - 1]
    : versions.findLast(({ timestamp }) => epochMs(timestamp) <= time);
  if (!version) {
    throw new UserError(
      `There is no backup of ${path}${when === undefined ? '' : ` at ${when}`}.`,
      {
        hint: `"scrollback files log" lists its ${plural(versions.length, 'backup')} and its changes. A file is never pieced together from changes, which could give one that never existed.`,
        exitCode: ExitCode.NotFound,
      },
    );
  }
  const later = changes.filter(
    ({ timestamp }) =>
      epochMs(timestamp) > epochMs(version.timestamp) && epochMs(timestamp) <= time,
  ).length;
  const taken = `This is backup v${version.number}, of ${localClock(settings)(version.timestamp)}.`;
  if (!number)
    log.say(
      later > 0 ? 'warn' : 'info',
      `${taken} ${later > 0 ? `It lacks ${plural(later, 'later recorded change')}. ` : ''}${whatIsMissing(catalog)}`,
    );
  return version;
}

export function showFile(
  context: Context,
  name: string,
  flags: Filter & { at?: string; compare?: string },
): Promise<void> {
  const { out, options, effects } = context;
  return reading(context, async (catalog) => {
    const file = findFile(context, catalog, name, flags);
    const version = versionAt(context, catalog, file, flags.at);
    const bytes = await readVersion(catalog, version);
    const facts = { path: file.path, version: version.number, timestamp: version.timestamp };
    if (flags.compare !== undefined) {
      const other = await readVersion(catalog, versionAt(context, catalog, file, flags.compare));
      const hunks = diffTexts(decodeText(other), decodeText(bytes));
      return out.data({ ...facts, hunks }, () => drawDiff(hunks, out.paint));
    }
    if (options.json) return out.data({ ...facts, content: decodeText(bytes) }, () => []);
    return out.write(effects.stdout.isTTY ? terminalText(decodeText(bytes)) : bytes);
  });
}
