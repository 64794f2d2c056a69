import { parseTime } from '../../base/dates.ts';
import { decodeText } from '../../base/decode.ts';
import { diffTexts } from '../../base/diff.ts';
import { ExitCode, UserError } from '../../base/errors.ts';
import { plural } from '../../base/format.ts';
import { epochMs } from '../../base/time.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import {
  changesAfter,
  type FileHistory,
  lastKnown,
  loadHistory,
  versionName,
  type WholeVersion,
  worktreeOfSession,
} from '../../catalog/queries/file-history.ts';
import { readVersion } from '../../catalog/queries/file-versions.ts';
import type { Filter } from '../../catalog/queries/select.ts';
import { checkoutOf, whatIsMissing } from '../../catalog/queries/tracked-files.ts';
import { writeExport } from '../../export/write-file.ts';
import { isRedacted } from '../../redact/mark.ts';
import { chosenClock } from '../common/clock.ts';
import type { Context } from '../common/context.ts';
import { findFile } from '../common/find-file.ts';
import { misuse } from '../common/misuse.ts';
import { reading } from '../common/sessions.ts';
import { drawDiff } from '../terminal/diff.ts';

const REDACTION_WARNING =
  'Marks stand in for the secrets in this file. Add --no-redact to get it as it was.';

function noVersion(path: string, { versions }: FileHistory, when: string | undefined): UserError {
  const wanted = when === undefined ? path : `${path} at ${when}`;
  const listed = versions.length > 0 ? `${plural(versions.length, 'version')} and its ` : '';
  return new UserError(`There is no backup or other whole version of ${wanted}.`, {
    hint:
      `"scrollback files log" lists its ${listed}changes. ` +
      'A version is derived only from a whole one, by edits that apply exactly.',
    exitCode: ExitCode.NotFound,
  });
}

interface KnownFile {
  path: string;
  history: FileHistory;
  /** The one that the user named it in. */
  checkout?: { worktree?: string };
}

/** The version that `when` names: by number, the last before a time, or by default the latest. */
function versionAt(
  { now, settings, log }: Context,
  catalog: Catalog,
  { path, history, checkout }: KnownFile,
  when: string | undefined,
): WholeVersion {
  const { versions } = history;
  const number = /^v?(\d+)$/.exec(when ?? '')?.[1];
  const clock = { now: now(), timeZone: settings.time_zone };
  const time = when === undefined || number ? Infinity : parseTime(when, clock, 'end');
  const choose = (among: WholeVersion[]): WholeVersion | undefined => {
    if (number) return versions.find((one) => one.number === Number(number));
    if (when === undefined) return lastKnown(among);
    return among.findLast(({ timestamp }) => epochMs(timestamp) <= time);
  };
  // Another checkout may be on another branch.
  const own = versions.filter(
    ({ sessionId }) => checkout && worktreeOfSession(catalog, sessionId) === checkout.worktree,
  );
  const version = choose(own) ?? choose(versions);
  if (!version) throw noVersion(path, history, when);
  if (number && version.source === 'backup') return version;

  // The file may have changed between the version and the time that was asked for.
  const lacking = number ? 0 : changesAfter(history, version, time);
  const takenAt = chosenClock({ settings, now })(version.timestamp);
  const sentences = [`This is ${versionName(version).toLowerCase()}, of ${takenAt}.`];
  const worktree = worktreeOfSession(catalog, version.sessionId);
  if (worktree) sentences.push(`It is from the worktree ${worktree}.`);
  if (version.source === 'derived') sentences.push('It is an earlier version with edits applied.');
  if (lacking > 0) sentences.push(`It lacks ${plural(lacking, 'later recorded change')}.`);
  sentences.push(whatIsMissing(catalog));
  log.say(lacking > 0 ? 'warn' : 'info', sentences.join(' '));
  return version;
}

async function bytesOf(catalog: Catalog, { backup, text = '' }: WholeVersion): Promise<Buffer> {
  return backup ? readVersion(catalog, backup) : Buffer.from(text);
}

interface ShowFlags extends Filter {
  at?: string;
  compare?: string;
  output?: string;
  overwrite?: boolean;
}

export function showFile(context: Context, name: string, flags: ShowFlags): Promise<void> {
  const { out, log, options, effects } = context;
  if (flags.compare !== undefined && flags.output !== undefined) {
    throw misuse(
      '--output writes one version, so it cannot go with --compare.',
      'Leave out one of the two.',
    );
  }
  return reading(context, async (catalog) => {
    const file = findFile(context, catalog, name, flags);
    const checkout = checkoutOf(catalog, file.project, context.pathOf(name));
    const known = { path: file.path, history: await loadHistory(catalog, file), checkout };
    const version = versionAt(context, catalog, known, flags.at);
    const bytes = await bytesOf(catalog, version);
    const content = decodeText(bytes);
    const redacted = catalog.policy.enabled && isRedacted(content);
    const { number, timestamp, source, sessionId, url } = version;
    const facts = { path: file.path, version: number, timestamp, source, sessionId, url, redacted };
    if (flags.compare !== undefined) {
      const otherVersion = versionAt(context, catalog, known, flags.compare);
      const hunks = diffTexts(decodeText(await bytesOf(catalog, otherVersion)), content);
      return out.data({ ...facts, hunks }, () => drawDiff(hunks, out.paint));
    }
    if (redacted) log.say('warn', REDACTION_WARNING);
    if (flags.output !== undefined) {
      const output = context.pathOf(flags.output);
      await writeExport(output, [bytes], flags.overwrite);
      log.say('info', `Wrote ${output}.`);
      return out.data({ ...facts, output });
    }
    if (options.json) return out.data({ ...facts, content });
    return out.document([effects.stdout.isTTY ? content : bytes]);
  });
}
