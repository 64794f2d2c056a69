import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { archiveState } from '../../archive/state.ts';
import { plural } from '../../base/format.ts';
import { DAY_MS, epochMs } from '../../base/time.ts';
import { dataPaths } from '../../config/locations.ts';
import type { Notice } from '../../model/input.ts';
import { unignoredData } from '../../publish/unignored.ts';
import { setupLine } from '../../setup/command.ts';
import {
  inspectInstallation,
  type Installation,
  type Problem,
  stepProblems,
} from '../../setup/health.ts';
import { lastSettings } from '../../setup/last-settings.ts';
import { outcomeOf } from '../../setup/outcomes.ts';
import { recordFor } from '../../setup/record.ts';
import { sourcesOf } from '../../setup/surroundings.ts';
import { type Unarchived, unarchivedIn } from '../../setup/unarchived.ts';
import { asSetUp, departsFromSetup, optionsToKeep } from './as-set-up.ts';
import type { Context } from './context.ts';
import { explain } from './explain.ts';
import { describeNotice } from './log.ts';

/** What is null could not be found out, and a problem says why. */
interface Holdings {
  sources: string[];
  archive: {
    path: string;
    sessions: number;
    files: number;
    bytes: number;
    healthy: boolean;
  } | null;
  unarchived: Unarchived | null;
  /** What a capture would fail to keep. */
  skipped: Notice[];
  /** What else it would warn of, which needs no attention. */
  notices: Notice[];
  problems: Problem[];
}

/** `scrollback status --json`. Times are in ISO 8601. */
export interface Status extends Holdings, Installation {
  lastCapture: string | null;
  lastCaptureError: string | null;
  site: { path: string; exists: boolean; updated: string | null };
}

const SOON_MS = 7 * DAY_MS;
const SHOWN_NOTICES = 5;

function notSetUp(context: Context): Installation {
  const hint = `Run: ${setupLine(optionsToKeep(context), context.machine)}`;
  return {
    schedule: null,
    hooks: [],
    problems: [{ message: 'Nothing captures in the background.', hint }],
  };
}

/** The sources that this shell finds, but that the background run knows nothing of. */
function overlooked(given: Context, usual: Context): Problem[] {
  // Whoever named the sources for setup has left the others out on purpose.
  if (usual.settings.sources.length > 0) return [];
  const captured = sourcesOf(usual.settings, usual.machine);
  const unread = sourcesOf(given.settings, given.machine).filter(
    (source) => existsSync(source) && !captured.includes(source),
  );
  const source = [...captured.filter((path) => existsSync(path)), ...unread];
  const line = setupLine({ ...optionsToKeep(usual), source, readProjects: true }, given.machine);
  return unread.map((path) => ({
    message: `The background run does not read ${path}.`,
    hint: `Run setup again, and name each source: ${line}`,
  }));
}

function vanished({ settings }: Context): Problem[] {
  return settings.sources
    .filter((source) => !existsSync(source))
    .map((source) => ({
      message: `The source ${source} is not there, so nothing is captured from it.`,
      hint: 'Bring it back, or change the sources in the config file or with a new setup.',
    }));
}

/** The first few, since one `sudo` can leave hundreds. */
export function noticeLines(notices: readonly Notice[]): string[] {
  const lines = notices.slice(0, SHOWN_NOTICES).map(describeNotice);
  const unlisted = notices.length - lines.length;
  return unlisted > 0 ? [...lines, `and ${unlisted} more, which --json lists`] : lines;
}

/** `usual` is the context of the background run, where there is one. */
function configProblems(given: Context, usual: Context): Problem[] {
  const fault = usual.configFault ?? given.configFault;
  if (!fault) return [];
  const { message, hint } = fault;
  // A project's file, or a variable of this shell, is nothing to the background run.
  if (!usual.configFault) return [{ message, hint }];
  const goesOn = usual !== given && lastSettings(usual.settings.data_dir) !== undefined;
  const effect = goesOn
    ? 'The background run still captures the sources it last saw, but does not update the site.'
    : 'Capture has stopped until this is mended.';
  return [{ message: `${message}\n${effect}`, hint }];
}

async function inspectHoldings(context: Context): Promise<Holdings> {
  const { settings, machine, now } = context;
  const state = await archiveState(settings, machine);
  const { sessions, files, bytes, faults, losses, remarks } = state;
  const unarchived = unarchivedIn(state);

  const problems: Problem[] = [];
  if (losses.length > 0) {
    const heading = `Every capture skips ${plural(losses.length, 'path')}:`;
    const message = [heading, ...noticeLines(losses)].join('\n');
    problems.push({ message, hint: 'Mend that, and run "scrollback capture".' });
  }
  const [fault] = faults;
  if (fault) {
    const count = plural(faults.length, 'fault');
    const message = `The archive has ${count}. ${describeNotice(fault)}`;
    problems.push({ message, hint: 'Run "scrollback validate --repair".' });
  }
  if (unarchived.firstDeletion && epochMs(unarchived.firstDeletion) - now() < SOON_MS) {
    const message = 'History that is not archived will soon be deleted.';
    problems.push({ message, hint: 'Run "scrollback capture" now.' });
  }
  const path = dataPaths(settings.data_dir).archive;
  return {
    sources: state.sources.filter((source) => existsSync(source)),
    archive: { path, sessions, files, bytes, healthy: fault === undefined },
    unarchived,
    skipped: losses,
    notices: remarks,
    problems,
  };
}

/** Whatever stops a capture may stop this too, and that is when the rest is most wanted. */
function unknownHoldings(error: unknown): Holdings {
  const { message, hint } = explain(error);
  return {
    sources: [],
    archive: null,
    unarchived: null,
    skipped: [],
    notices: [],
    problems: [{ message, hint }],
  };
}

export async function statusOf(context: Context): Promise<Status> {
  const { settings, machine, now } = context;
  const dataDir = settings.data_dir;
  const record = recordFor(dataDir, machine);
  const usual = await asSetUp(context, { salvage: true });
  const installation = record
    ? await inspectInstallation(record, machine, now(), usual.settings.agents)
    : notSetUp(context);
  const inspected = departsFromSetup(context) ? context : usual;
  const holdings = await inspectHoldings(inspected).catch(unknownHoldings);
  // A capture that failed on the config file would say the same again.
  const fault = usual.configFault?.message;
  const failures = stepProblems(dataDir, now()).filter(
    ({ message }) => !fault || !message.endsWith(fault),
  );
  const capture = outcomeOf(dataDir, 'capture');
  const { site } = dataPaths(dataDir);
  const exists = existsSync(join(site, 'index.html'));
  const updated = exists ? outcomeOf(dataDir, 'site').succeeded : undefined;
  return {
    lastCapture: capture.succeeded ?? null,
    lastCaptureError: capture.failure?.message ?? null,
    ...holdings,
    ...installation,
    site: { path: site, exists, updated: updated ?? null },
    problems: [
      ...configProblems(context, usual),
      ...failures,
      ...vanished(inspected),
      ...overlooked(context, inspected),
      ...holdings.problems,
      ...installation.problems,
      ...unignoredData(dataDir, machine),
    ],
  };
}
