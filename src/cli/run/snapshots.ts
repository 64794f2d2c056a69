import { diffTexts } from '../../base/diff.ts';
import { ExitCode, UserError } from '../../base/errors.ts';
import { findProjects, findSession } from '../../catalog/queries/select.ts';
import { configFiles, snapshotsInForce } from '../../catalog/queries/snapshots.ts';
import { snapshotsJson } from '../../export/json-shapes/snapshots.ts';
import type { ConfigFile } from '../../model/config-file.ts';
import type { Context } from '../common/context.ts';
import { reading } from '../common/sessions.ts';
import { localClock, shortId } from '../common/tables.ts';
import { drawDiff } from '../terminal/diff.ts';

interface Flags {
  project?: string;
  session?: string;
  at?: number;
  diff?: boolean;
}

function printOne(
  { out }: Context,
  files: readonly ConfigFile[],
  name: string,
  { at, diff }: Flags,
  shown: readonly ConfigFile[],
): Promise<void> {
  const [match, ...others] = shown.filter(
    ({ id, path }) =>
      id.startsWith(name) || path === name || path.replaceAll('\\', '/').endsWith(`/${name}`),
  );
  if (match && others.length > 0) {
    const hint = `Name one by its id: ${[match, ...others].map(({ id, path }) => `${shortId(id)} (${path})`).join(', ')}`;
    throw new UserError(`"${name}" matches ${others.length + 1} files.`, {
      hint,
      exitCode: ExitCode.Usage,
    });
  }
  const file = files.find(({ id }) => id === match?.id);
  const snapshot = at === undefined ? match?.snapshots.at(-1) : file?.snapshots[at - 1];
  if (!file || !snapshot)
    throw new UserError(`There is no such snapshot of "${name}".`, {
      hint: '"scrollback snapshots" lists them.',
      exitCode: ExitCode.NotFound,
    });
  const hunks = diff
    ? diffTexts(file.snapshots[snapshot.version - 2]?.text ?? '', snapshot.text)
    : undefined;
  return out.data(
    { ...snapshotsJson([{ ...file, snapshots: [snapshot] }])[0], text: snapshot.text, hunks },
    () => (hunks ? drawDiff(hunks, out.paint) : [out.paint(snapshot.text.trimEnd())]),
  );
}

export function snapshots(context: Context, name: string | undefined, flags: Flags): Promise<void> {
  const { out, log } = context;
  return reading(context, async (catalog) => {
    const all = await configFiles(catalog);
    const slugs =
      flags.project === undefined
        ? undefined
        : findProjects(catalog.projects, flags.project, context.machine).map(({ slug }) => slug);
    const own = all.filter(({ project }) => slugs?.includes(project?.slug ?? '') ?? true);
    const files =
      flags.session === undefined
        ? own
        : snapshotsInForce(own, findSession(catalog, flags.session)).map(({ file, snapshot }) => ({
            ...file,
            snapshots: [snapshot],
          }));
    if (name !== undefined) return printOne(context, all, name, flags, files);

    if (flags.session !== undefined && files.length === 0)
      log.say('info', 'That session predates every snapshot.');
    const clock = localClock(context.settings);
    const listed = snapshotsJson(files);
    const rows = listed.map(({ id, version, modified, fileType, path }) => [
      shortId(id),
      String(version),
      clock(modified),
      fileType,
      path,
    ]);
    const credentials = catalog.input.hasCredentials ? 'present' : 'absent';
    return out.data({ snapshots: listed, credentials }, async () => [
      ...(await out.table({ headings: ['Id>', 'Version>', 'Written>', 'Kind', 'File'], rows })),
      '',
      `Credentials file: ${credentials}`,
    ]);
  });
}
