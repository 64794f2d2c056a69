import { existsSync } from 'node:fs';
import { defaultSources } from '../agents/homes.ts';
import { termsFor } from '../agents/terms.ts';
import { unique } from '../base/collections.ts';
import { ExitCode, UserError } from '../base/errors.ts';
import { shortHash } from '../base/hash.ts';
import type { Machine, Settings } from '../config/settings.ts';
import { type Notice, stateOf } from '../model/input.ts';
import { type FoundFile, isCaptured } from './capture.ts';
import { expiredStates, stillExpired } from './expiry.ts';
import { findProjectFiles } from './find-projects.ts';
import { findFiles } from './find.ts';
import { archiveAt } from './other-archive.ts';
import { belongsTo } from './shown.ts';
import type { Archive } from './store/archive.ts';
import type { Expiry } from './store/records.ts';

/** What the sources have now. */
export interface Survey {
  sources: string[];
  /** No source was named. */
  isDiscovered: boolean;
  /** Naming our own archive as a source asks for all that it holds. */
  namesOwnArchive: boolean;
  readsProjects: boolean;
  /** Less what was forgotten, or has expired. */
  found: FoundFile[];
  /** The sessions whose expiry still holds. */
  expired: Expiry['sessions'];
  notices: Notice[];
}

/** A source counts as missing only if the archive has never seen it. */
function checkKnown(source: string, archive: Archive): void {
  if (existsSync(source) || archive.lostRecords.size > 0) return;
  if ([...archive.files.values()].some((held) => belongsTo(held, source))) return;
  const removals = [...archive.forgettings, archive.expiry];
  if (removals.some(({ sources }) => sources?.includes(shortHash(source)))) return;
  const { program } = termsFor();
  throw new UserError(`${source} does not exist, and the archive holds nothing from it.`, {
    hint: `Check the path. Without --source, Scrollback looks where ${program} keeps its data.`,
    exitCode: ExitCode.NotFound,
  });
}

export async function surveySources(
  archive: Archive,
  settings: Settings,
  machine: Machine,
  isCapturing = false,
  mayBeExpired = archive.expiry.sessions,
): Promise<Survey> {
  const isDiscovered = settings.sources.length === 0;
  const asked = isDiscovered ? defaultSources(machine, settings.agents) : unique(settings.sources);
  const sources = asked.filter((source) => archiveAt(source) !== archive.root);
  if (!isDiscovered) {
    for (const source of sources) checkKnown(source, archive);
  }

  const readsProjects = isDiscovered || settings.read_projects;
  const own = await findFiles(sources, archive, settings.data_dir, {
    discovered: isDiscovered,
    expired: expiredStates({ ...archive.expiry, sessions: mayBeExpired }),
  });
  const isChanged = (file: FoundFile): boolean => !isCaptured(archive, file);
  const search = {
    machine,
    discovered: isDiscovered,
    held: [...archive.files.values()],
    changed: isCapturing && readsProjects ? own.files.filter(isChanged) : [],
  };
  const projects = readsProjects
    ? await findProjectFiles(own, sources, search)
    : { files: [], notices: [] };
  const files = [...own.files, ...projects.files.filter((file) => !archive.isForgotten(file))];
  const marked = isDiscovered ? files.map((file) => ({ ...file, discovered: true })) : files;

  const expired = stillExpired(archive, marked, sources);
  // The pieces of an expired session were not unpacked, and one that was resumed needs them all.
  if (expired.length < mayBeExpired.length) {
    return surveySources(archive, settings, machine, isCapturing, expired);
  }
  const states = expiredStates({ ...archive.expiry, sessions: expired });
  return {
    sources,
    isDiscovered,
    namesOwnArchive: sources.length < asked.length,
    readsProjects,
    found: marked.filter((file) => states.get(file.path) !== stateOf(file)),
    expired,
    notices: [...own.notices, ...projects.notices],
  };
}
