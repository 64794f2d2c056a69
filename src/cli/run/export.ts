import { existsSync, statSync } from 'node:fs';
import { extname, join } from 'node:path';
import { versionNotices } from '../../archive/versions.ts';
import { terminalText } from '../../base/ansi.ts';
import { ExitCode, UserError } from '../../base/errors.ts';
import { plural } from '../../base/format.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { type Filter, isFiltering } from '../../catalog/queries/select.ts';
import { EXPORT_FORMATS } from '../../config/choices.ts';
import { chooseContents, type Contents } from '../../export/choose.ts';
import type { Exported, Exporter, ExportOptions } from '../../export/exporter.ts';
import { EXPORTERS, type Format, LOSSLESS_EXPORTERS } from '../../export/registry.ts';
import { refuseExisting, writeExport } from '../../export/write-file.ts';
import { narrowInput } from '../../model/input.ts';
import type { SessionSummary } from '../../model/summary.ts';
import { clearanceOf, describeLeftOut, selectCleared } from '../../publish/clearance.ts';
import { leakError, leaksInFile } from '../../publish/last-scan.ts';
import { publicPolicy, type SharingFlags } from '../../publish/policy.ts';
import { RAW_POLICY } from '../../redact/policy.ts';
import type { Context } from '../common/context.ts';
import { readingNamed } from '../common/named-sessions.ts';
import { inCatalog, selected } from '../common/sessions.ts';

interface Flags
  extends Filter, Contents, Omit<SharingFlags, 'thinking'>, Omit<ExportOptions, 'catalog'> {
  all?: boolean;
  format?: Format;
  output?: string;
  overwrite?: boolean;
  update?: boolean;
  public?: boolean;
  lossless?: boolean;
}

/** Where sessions come from, and how they are to be written. */
interface Job {
  catalog: Catalog;
  exporter: Exporter;
  flags: Flags;
}

type Pieces = ReturnType<Exporter['write']>;

/** The extensions that differ from their format's name. */
const EXTENSIONS = new Map(
  Object.entries({
    md: 'markdown',
    txt: 'text',
    htm: 'html',
    db: 'sqlite',
    sqlite3: 'sqlite',
    ndjson: 'jsonl',
  }),
);

function misuse(message: string, hint: string): UserError {
  return new UserError(message, { hint, exitCode: ExitCode.Usage });
}

async function exporterFor(
  { settings }: Context,
  { format, output = '', lossless }: Flags,
): Promise<Exporter> {
  const extension = extname(output).slice(1).toLowerCase();
  const named = EXTENSIONS.get(extension) ?? extension;
  const implied = EXPORT_FORMATS.find((name) => name === named);
  const load = lossless
    ? LOSSLESS_EXPORTERS[format ?? implied ?? 'json']
    : EXPORTERS[format ?? implied ?? settings.export.format];
  if (!load) {
    throw misuse(
      'Only JSON and JSONL can be lossless.',
      'Add "--format json" or "--format jsonl".',
    );
  }
  return load();
}

/** A public export is held back until all of it has been scanned for secrets. */
async function scanned(pieces: Pieces, { exporter, catalog }: Job): Promise<Pieces> {
  const held: Buffer[] = [];
  for await (const piece of pieces) held.push(Buffer.from(piece));
  const leaks = await leaksInFile(
    `export.${exporter.extension}`,
    Buffer.concat(held),
    catalog.policy,
  );
  if (leaks.length > 0) throw leakError(leaks.map((leak) => ({ ...leak, path: 'the export' })));
  return held;
}

function* loadEach(sessions: SessionSummary[], { catalog, flags }: Job): Generator<Exported> {
  for (const summary of sessions) yield chooseContents(catalog, summary, flags);
}

async function piecesOf(sessions: SessionSummary[], job: Job): Promise<Pieces> {
  const { catalog, exporter, flags } = job;
  const pieces = exporter.write(loadEach(sessions, job), { ...flags, catalog });
  return flags.public ? scanned(pieces, job) : pieces;
}

async function updateFile(path: string, sessions: SessionSummary[], job: Job): Promise<void> {
  const { catalog, exporter, flags } = job;
  await exporter.update?.(path, loadEach(sessions, job), { ...flags, catalog });
}

function checkFitsOneFile(sessions: SessionSummary[], { exporter }: Job): void {
  if (sessions.length <= 1 || exporter.joinsSessions) return;
  throw misuse(
    'A file of this format holds one session.',
    'Name a folder, as in "--output exports/".',
  );
}

async function print(context: Context, sessions: SessionSummary[], job: Job): Promise<void> {
  const { isTTY } = context.effects.stdout;
  checkFitsOneFile(sessions, job);
  if (isTTY && job.exporter.extension === 'sqlite') {
    throw misuse('A database cannot be shown on a terminal.', 'Name a file with --output.');
  }
  for await (const piece of await piecesOf(sessions, job)) {
    await context.out.write(isTTY ? terminalText(piece.toString()) : piece);
  }
}

async function write(context: Context, sessions: SessionSummary[], job: Job): Promise<void> {
  const { output, overwrite, update } = job.flags;
  if (output === undefined || output === '-') return print(context, sessions, job);

  const path = context.pathOf(output);
  const endsInSlash = /[\\/]$/.test(output);
  const isFolder = endsInSlash || statSync(path, { throwIfNoEntry: false })?.isDirectory();
  if (!isFolder) checkFitsOneFile(sessions, job);
  const pathFor = ({ id }: SessionSummary): string => join(path, `${id}.${job.exporter.extension}`);
  const files = isFolder
    ? sessions.map((session) => ({ path: pathFor(session), sessions: [session] }))
    : [{ path, sessions }];

  if (!overwrite && !update) {
    for (const file of files) refuseExisting(file.path);
  }
  for (const file of files) {
    if (update && existsSync(file.path)) await updateFile(file.path, file.sessions, job);
    else await writeExport(file.path, await piecesOf(file.sessions, job), overwrite);
  }
  const written = isFolder ? `${plural(files.length, 'file')} in ${path}` : path;
  context.log.say('info', `Wrote ${written}`);
  await context.out.data({ files: files.map((file) => file.path) });
}

function checkFlags(names: string[], flags: Flags): void {
  if (names.length === 0 && !flags.all && !isFiltering(flags)) {
    throw misuse(
      'No session was named.',
      'Give an id or "last", a filter such as --project, or --all.',
    );
  }
  if (flags.toolOutput === false && !flags.public) {
    throw misuse(
      '--no-tool-output needs --public.',
      'To leave out calls altogether, use --no-tools.',
    );
  }
}

/** A session that is named as an argument counts like one named with `--session`. */
function withNamed(flags: Flags, names: readonly string[]): Filter {
  return names.length > 0 ? { ...flags, session: [...names, ...(flags.session ?? [])] } : flags;
}

/** To give a session's id or file is to ask for it, whatever its agent. To say `last` is not. */
function selectPublic(
  { now, machine }: Context,
  catalog: Catalog,
  names: readonly string[],
  flags: Flags,
): ReturnType<typeof selectCleared> {
  const selecting = { now: now(), cwd: machine.cwd, strict: true };
  const clearance = clearanceOf(catalog, flags, names);
  return selectCleared(catalog, withNamed(flags, names), selecting, clearance);
}

/** Each of `names` is a whole id, or `last`. */
function chosenSessions(
  context: Context,
  catalog: Catalog,
  names: readonly string[],
  flags: Flags,
): SessionSummary[] {
  const { chosen: sessions, leftOut } = flags.public
    ? selectPublic(context, catalog, names, flags)
    : { chosen: selected(context, catalog, withNamed(flags, names)), leftOut: [] };
  const remark = describeLeftOut(leftOut);
  if (sessions.length === 0) {
    throw new UserError('No session was chosen.', {
      hint: remark ?? 'Widen the filters.',
      exitCode: ExitCode.NotFound,
    });
  }
  if (remark) context.log.say('info', remark);
  if (flags.turns && sessions.length > 1) {
    throw misuse('--turns applies to one session.', 'Name just one.');
  }
  return sessions;
}

export async function exportSessions(
  context: Context,
  names: string[],
  flags: Flags,
): Promise<void> {
  checkFlags(names, flags);
  const exporter = await exporterFor(context, flags);
  if (flags.update && (!exporter.update || (flags.output ?? '-') === '-')) {
    throw misuse('Only a SQLite file can be updated.', 'Name one, as in "--output history.db".');
  }
  await readingNamed({ ...context, isPublic: flags.public }, names, async (catalog, named) => {
    const ids = named.map(({ id }, index) => (names[index] === 'last' ? 'last' : id));
    const sessions = chosenSessions(context, catalog, ids, flags);
    if (!flags.public && !flags.lossless) {
      return write(context, sessions, { catalog, exporter, flags });
    }

    // These two are redacted differently, so they need a catalog of their own.
    if (flags.lossless) {
      context.log.say(
        'warn',
        'A lossless export is unredacted: it holds every secret that the session does.',
      );
      const files = sessions.flatMap(({ id }) => catalog.inputOf(id)?.files ?? []);
      context.log.notices(await versionNotices(files));
    }
    const policy = flags.public
      ? publicPolicy(catalog, context.machine, flags, sessions)
      : RAW_POLICY;
    const writeAll = (own: Catalog): Promise<void> =>
      write(context, own.sessions, { catalog: own, exporter, flags });
    return inCatalog(context, narrowInput(catalog.input, sessions), writeAll, { policy });
  });
}
