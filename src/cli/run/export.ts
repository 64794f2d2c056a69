import { statSync } from 'node:fs';
import { extname, join } from 'node:path';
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
import type { SessionSummary } from '../../model/summary.ts';
import { leakError, secretsInFile } from '../../publish/last-scan.ts';
import { narrowInput, publicPolicy, type SharingFlags } from '../../publish/policy.ts';
import { RAW_POLICY } from '../../redact/policy.ts';
import type { Context } from '../common/context.ts';
import { inCatalog, readingNamed, selected } from '../common/sessions.ts';

interface Flags
  extends Filter, Contents, Omit<SharingFlags, 'thinking'>, Omit<ExportOptions, 'catalog'> {
  all?: boolean;
  format?: Format;
  output?: string;
  overwrite?: boolean;
  public?: boolean;
  lossless?: boolean;
}

type Pieces = ReturnType<Exporter['write']>;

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
  const implied = EXPORT_FORMATS.find((name) => name === (EXTENSIONS.get(extension) ?? extension));
  const load = lossless
    ? LOSSLESS_EXPORTERS[format ?? implied ?? 'json']
    : EXPORTERS[format ?? implied ?? settings.export.format];
  if (!load)
    throw misuse(
      'Only JSON and JSONL can be lossless.',
      'Add "--format json" or "--format jsonl".',
    );
  return load();
}

/** What is public is held back until all of it has been scanned. */
async function scanned(
  pieces: Pieces,
  { extension }: Exporter,
  { policy }: Catalog,
): Promise<Pieces> {
  const held: Buffer[] = [];
  for await (const piece of pieces) held.push(Buffer.from(piece));
  const kinds = secretsInFile(`export.${extension}`, Buffer.concat(held), policy);
  if (kinds.length > 0) throw leakError(kinds.map((kind) => ({ kind, path: 'the export' })));
  return held;
}

async function write(
  context: Context,
  catalog: Catalog,
  sessions: SessionSummary[],
  exporter: Exporter,
  flags: Flags,
): Promise<void> {
  const { out, log, effects } = context;
  function* loaded(some: SessionSummary[]): Generator<Exported> {
    for (const summary of some) yield chooseContents(catalog, summary, flags);
  }
  const piecesOf = (some: SessionSummary[]): Pieces | Promise<Pieces> => {
    const pieces = exporter.write(loaded(some), { ...flags, catalog });
    return flags.public ? scanned(pieces, exporter, catalog) : pieces;
  };
  const path =
    flags.output === undefined || flags.output === '-' ? undefined : context.pathOf(flags.output);
  const isFolder =
    path !== undefined &&
    (/[\\/]$/.test(flags.output ?? '') || statSync(path, { throwIfNoEntry: false })?.isDirectory());
  if (sessions.length > 1 && !exporter.joinsSessions && !isFolder)
    throw misuse(
      'A file of this format holds one session.',
      'Name a folder, as in "--output exports/".',
    );

  if (path === undefined) {
    if (effects.stdout.isTTY && exporter.extension === 'sqlite')
      throw misuse('A database cannot be shown on a terminal.', 'Name a file with --output.');
    for await (const piece of await piecesOf(sessions))
      await out.write(effects.stdout.isTTY ? terminalText(piece.toString()) : piece);
    return;
  }
  const files = isFolder
    ? sessions.map((one) => ({ path: join(path, `${one.id}.${exporter.extension}`), own: [one] }))
    : [{ path, own: sessions }];
  if (!flags.overwrite) for (const file of files) refuseExisting(file.path);
  for (const file of files) await writeExport(file.path, await piecesOf(file.own), flags.overwrite);
  log.say('info', `Wrote ${isFolder ? `${plural(files.length, 'file')} in ` : ''}${path}`);
  await out.data({ files: files.map((file) => file.path) }, () => []);
}

export async function exportSessions(
  context: Context,
  names: string[],
  flags: Flags,
): Promise<void> {
  if (names.length === 0 && !flags.all && !isFiltering(flags))
    throw misuse(
      'No session was named.',
      'Give an id or "last", a filter such as --project, or --all.',
    );
  if (flags.toolOutput === false && !flags.public)
    throw misuse(
      '--no-tool-output needs --public.',
      'To leave out calls altogether, use --no-tools.',
    );
  const exporter = await exporterFor(context, flags);
  await readingNamed(context, names, async (catalog, named) => {
    const sessions = selected(
      context,
      catalog,
      {
        ...flags,
        session:
          names.length > 0
            ? [...named.map(({ id }) => id), ...(flags.session ?? [])]
            : flags.session,
      },
      flags.public,
    );
    if (sessions.length === 0)
      throw new UserError('No session was chosen.', {
        hint: 'Widen the filters.',
        exitCode: ExitCode.NotFound,
      });
    if (flags.turns && sessions.length > 1)
      throw misuse('--turns applies to one session.', 'Name just one.');
    if (!flags.public && !flags.lossless) return write(context, catalog, sessions, exporter, flags);

    if (flags.lossless)
      context.log.say(
        'warn',
        'A lossless export is unredacted: it holds every secret that the session does.',
      );
    const policy = flags.public ? publicPolicy(catalog, context.machine.home, flags) : RAW_POLICY;
    return inCatalog(
      context,
      narrowInput(catalog.input, sessions),
      (own) => write(context, own, own.sessions, exporter, flags),
      { policy },
    );
  });
}
