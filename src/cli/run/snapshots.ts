import { diffTexts } from '../../base/diff.ts';
import { ExitCode, UserError } from '../../base/errors.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { configFiles } from '../../catalog/queries/snapshots.ts';
import { snapshotJson, snapshotsJson } from '../../export/json-shapes/snapshots.ts';
import { type ConfigFile, ONLY_MASKED_CHANGED } from '../../model/config-file.ts';
import { shortId } from '../../model/ids.ts';
import { listConfigFiles } from '../../operations/snapshots.ts';
import { chosenClock } from '../common/clock.ts';
import type { Context } from '../common/context.ts';
import { misuse } from '../common/misuse.ts';
import { scopeFor } from '../common/scope.ts';
import { reading } from '../common/sessions.ts';
import { drawDiff } from '../terminal/diff.ts';

interface Flags {
  project?: string;
  session?: string;
  at?: number;
  diff?: boolean;
}

async function chosenFiles(
  context: Context,
  catalog: Catalog,
  flags: Flags,
): Promise<{ all: ConfigFile[]; chosen: ConfigFile[] }> {
  const all = await configFiles(catalog);
  const chosen = await listConfigFiles(scopeFor(context, catalog), flags);
  return { all, chosen };
}

function fileNamed(files: readonly ConfigFile[], name: string): ConfigFile | undefined {
  const matches = files.filter(
    ({ id, path }) =>
      id.startsWith(name) || path === name || path.replaceAll('\\', '/').endsWith(`/${name}`),
  );
  if (matches.length <= 1) return matches[0];
  const choices = matches.map(({ id, path }) => `${shortId(id)} (${path})`);
  throw misuse(
    `"${name}" matches ${matches.length} files.`,
    `Name one by its id: ${choices.join(', ')}`,
  );
}

async function printOne(
  context: Context,
  catalog: Catalog,
  name: string,
  flags: Flags,
): Promise<void> {
  const { out } = context;
  const { all, chosen } = await chosenFiles(context, catalog, flags);
  const match = fileNamed(chosen, name);
  // With --session the match holds one snapshot, but --at and --diff may need the file's others.
  const file = all.find(({ id }) => id === match?.id);
  const snapshot = flags.at === undefined ? match?.snapshots.at(-1) : file?.snapshots[flags.at - 1];
  if (!file || !snapshot) {
    throw new UserError(`There is no such snapshot of "${name}".`, {
      hint: '"scrollback snapshots" lists them.',
      exitCode: ExitCode.NotFound,
    });
  }

  if (snapshot.onlyMaskedChanged) context.log.say('info', ONLY_MASKED_CHANGED);
  const previous = file.snapshots.find(({ version }) => version === snapshot.version - 1);
  const hunks = flags.diff ? diffTexts(previous?.text ?? '', snapshot.text) : undefined;
  const facts = snapshotJson(file, snapshot);
  return out.data({ ...facts, text: snapshot.text, hunks }, () =>
    hunks ? drawDiff(hunks, out.paint) : [out.paint(snapshot.text.trimEnd())],
  );
}

async function printList(context: Context, catalog: Catalog, flags: Flags): Promise<void> {
  const { out, log } = context;
  const { chosen } = await chosenFiles(context, catalog, flags);
  if (flags.session !== undefined && chosen.length === 0) {
    log.say('info', 'That session predates every snapshot.');
  }

  const clock = chosenClock(context);
  const listed = snapshotsJson(chosen);
  const headings = ['Id>', 'Version>', 'Since>', 'Kind', 'File'];
  const rows = listed.map(({ id, version, modified, since, fileType, path, onlyMaskedChanged }) => [
    shortId(id),
    String(version),
    clock(since ?? modified),
    fileType,
    onlyMaskedChanged ? `${path} (only a masked value changed)` : path,
  ]);
  const credentials = catalog.input.hasCredentials ? 'present' : 'absent';
  return out.data({ snapshots: listed, credentials }, () => [
    ...out.table({ headings, rows }),
    '',
    `Credentials file: ${credentials}`,
  ]);
}

export function snapshots(context: Context, name: string | undefined, flags: Flags): Promise<void> {
  return reading(context, (catalog) =>
    name === undefined
      ? printList(context, catalog, flags)
      : printOne(context, catalog, name, flags),
  );
}
