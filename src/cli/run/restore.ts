import { join } from 'node:path';
import { agentByPath } from '../../agents/choose.ts';
import { AGENTS } from '../../agents/list.ts';
import {
  isConverted,
  occupantOf,
  restoreFile,
  type Target,
  targetsOf,
} from '../../archive/restore.ts';
import { versionNotices } from '../../archive/versions.ts';
import { groupBy, unique } from '../../base/collections.ts';
import { ExitCode, UserError } from '../../base/errors.ts';
import { plural } from '../../base/format.ts';
import type { Input, InputFile, Notice } from '../../model/input.ts';
import type { Context } from '../common/context.ts';
import { misuse } from '../common/misuse.ts';
import { readingOne } from '../common/named-sessions.ts';
import { gather, mentionUnshown } from '../common/sessions.ts';

interface Flags {
  to?: string;
  all?: boolean;
  allVersions?: boolean;
}

/** An id may be of any source, since a page offers this command without knowing of them. */
function filesOfSession(context: Context, name: string): Promise<InputFile[]> {
  const { options } = context;
  const allSources = options.allSources === true || name !== 'last';
  return readingOne(
    { ...context, options: { ...options, allSources } },
    name,
    (catalog, { id, linkedFiles }) => {
      const own = catalog.inputOf(id)?.files ?? [];
      const { plans, attachments } = catalog.input;
      const sources = new Set(own.flatMap((file) => file.sources ?? []));
      const linked = [...plans, ...attachments]
        .filter((file) => linkedFiles.includes(file.relativePath))
        .filter((file) => file.sources?.some((source) => sources.has(source)));
      return [...own, ...linked];
    },
  );
}

/** Memory lies with the transcripts. Other configuration is left out, since it can run commands. */
function allFiles(input: Input): InputFile[] {
  const { sessions, plans, attachments, histories, configs } = input;
  const memory = configs.filter(
    (file) => agentByPath(file).config?.describe(file.relativePath, file.cwd).transcriptFolder,
  );
  return [
    ...sessions.flatMap(({ files }) => files),
    ...plans,
    ...attachments,
    ...histories,
    ...memory,
  ];
}

async function chosenFiles(
  context: Context,
  name: string | undefined,
): Promise<{ files: InputFile[] } & Pick<Input, 'removedPromptTest'>> {
  if (name !== undefined) return { files: await filesOfSession(context, name) };
  const input = await gather(context);
  context.log.notices(input.notices);
  mentionUnshown(context, input);
  return { files: allFiles(input), removedPromptTest: input.removedPromptTest };
}

/** Where the agent of a file keeps its data on this machine. An export has no such place. */
function homeFor({ machine }: Context, file: InputFile): string | undefined {
  return agentByPath(file).home?.locations(machine)[0];
}

/**
 * The folder for each of some files, by `--to`. Two agents may use one path for different things,
 * so when there are several, each but the first gets a folder of its own in there.
 */
function foldersIn(to: string, files: readonly InputFile[]): (file: InputFile) => string {
  const hasSeveral = new Set(files.map((file) => agentByPath(file))).size > 1;
  return (file) => {
    const agent = agentByPath(file);
    const isApart = hasSeveral && agent !== AGENTS[0] && agent.home !== undefined;
    return isApart ? join(to, agent.id) : to;
  };
}

/** With `--all`, files that no program has a folder for are passed over. */
function homelessNotices(files: readonly InputFile[], all: boolean): Notice[] {
  const [first] = files;
  if (!first) return [];
  if (!all) {
    throw misuse(`No program has a folder for ${first.path}.`, 'Name one with --to.');
  }
  const message = 'Not restored, since no program has a folder for it. Name one with --to.';
  return unique(files.map(({ path }) => path)).map((path) => ({ path, message }));
}

function refuseOverwriting({ path }: Target): never {
  throw new UserError(`${path} exists already, so nothing was restored.`, {
    hint: 'Restore to another folder with --to, or move that file away first.',
    exitCode: ExitCode.Io,
  });
}

export async function restore(
  context: Context,
  name: string | undefined,
  flags: Flags,
): Promise<void> {
  const { log, out } = context;
  const { to, all = false, allVersions = false } = flags;
  if (all === (name !== undefined)) {
    throw misuse('Name one session, or give --all.', '"scrollback list" shows the sessions.');
  }
  const { files, removedPromptTest } = await chosenFiles(context, name);
  const folderOf =
    to === undefined
      ? (file: InputFile): string | undefined => homeFor(context, file)
      : foldersIn(context.pathOf(to), files);
  const targets: Target[] = [];
  const notices: Notice[] = [];
  for (const [folder, own] of groupBy(files, folderOf)) {
    if (folder === undefined) notices.push(...homelessNotices(own, all));
    else targets.push(...(await targetsOf(own, { folder, allVersions, removedPromptTest })));
  }

  // A file that is there already stays. One session is restored only if its transcript is free.
  const free: Target[] = [];
  const asArchived = files.filter((file) => !isConverted(file));
  if (!allVersions) notices.push(...(await versionNotices(asArchived)));
  for (const target of targets) {
    const occupant = await occupantOf(target);
    if (occupant === 'nothing') free.push(target);
    else if (!all && target.file.role === 'transcript') refuseOverwriting(target);
    else if (occupant === 'other') {
      notices.push({
        path: target.path,
        message: 'Left as it is, though the archive has another version.',
      });
    }
  }

  for (const target of free) await restoreFile(target);
  notices.push(...free.flatMap(({ path, advice }) => (advice ? { path, message: advice } : [])));
  log.notices(notices);
  const written = free.map(({ path }) => path);
  const present = targets.length - free.length;
  await out.data({ files: written, notices }, () => written.map((path) => out.paint(path)));
  if (all) {
    log.say(
      'info',
      `Restored ${plural(written.length, 'file')}, and left ${present} that were there.`,
    );
  }
}
