import { existsSync, statSync } from 'node:fs';
import { extname, join } from 'node:path';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { versionNotices } from '../../archive/versions.ts';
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
import { leakError, leaksInFile } from '../../publish/last-scan.ts';
import { publicPolicy, type SharingFlags } from '../../publish/policy.ts';
import { RAW_POLICY } from '../../redact/policy.ts';
import { chooseToExport } from '../common/choose-to-export.ts';
import type { Context } from '../common/context.ts';
import { misuse } from '../common/misuse.ts';
import { readingNamed } from '../common/named-sessions.ts';
import { inCatalog } from '../common/sessions.ts';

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

async function exporterFor(
  { settings, options }: Context,
  { format, output = '-', lossless }: Flags,
): Promise<Exporter> {
  const extension = extname(output).slice(1).toLowerCase();
  const named = EXTENSIONS.get(extension) ?? extension;
  const implied = EXPORT_FORMATS.find((name) => name === named);
  // With a file to write, --json is about the report of what was written.
  const usual = options.json && output === '-' ? 'json' : settings.export.format;
  const load = lossless
    ? LOSSLESS_EXPORTERS[format ?? implied ?? 'json']
    : EXPORTERS[format ?? implied ?? usual];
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
  const { out, options, effects } = context;
  const { extension } = job.exporter;
  checkFitsOneFile(sessions, job);
  if (extension === 'sqlite' && (effects.stdout.isTTY || options.json)) {
    const way = options.json ? 'printed as JSON' : 'shown on a terminal';
    throw misuse(`A database cannot be ${way}.`, 'Name a file with --output.');
  }
  const pieces = await piecesOf(sessions, job);
  if (!options.json || extension.startsWith('json')) return out.document(pieces);
  return out.data({ format: job.flags.format, text: await text(Readable.from(pieces)) });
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
    const sessions = chooseToExport(context, catalog, ids, flags);
    if (flags.turns && sessions.length > 1) {
      throw misuse('--turns applies to one session.', 'Name just one.');
    }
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
