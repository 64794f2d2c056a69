import { compareText, groupBy } from '../base/collections.ts';
import { packagePaths } from '../base/package-paths.ts';
import { dataPaths } from '../config/locations.ts';
import type { Machine, Settings } from '../config/settings.ts';
import { toSessionId } from '../model/ids.ts';
import {
  type Input,
  type InputFile,
  isTranscript,
  type Notice,
  type Progress,
} from '../model/input.ts';
import { capture, type CaptureResult } from './capture.ts';
import { liftExpirySince } from './expiry.ts';
import { findFiles } from './find.ts';
import { finishRemoving } from './removal.ts';
import { type Scope, shownFiles } from './shown.ts';
import { hasCredentials } from './sources/scan.ts';
import { Archive } from './store/archive.ts';
import { isArchive } from './store/format.ts';
import { removedPromptTest } from './store/removed-prompts.ts';
import { type Survey, surveySources } from './survey.ts';
import { bringUpToDate } from './up-to-date.ts';
import { journalFaults } from './verify.ts';
import { keepWorktrees, withWorktrees } from './worktrees.ts';

export interface GatherOptions {
  /** Add to the archive first. The caller holds the lock. */
  capture?: boolean;
  /** For a capture, the time before which sessions expire. Absent when none do. */
  expiresBefore?: number;
  /** Everything held, whatever its source and whoever it is for. */
  allSources?: boolean;
  /** For what others will see. It holds the sources of this run alone, unless `allSources`. */
  isPublic?: boolean;
  /** `fallback` uses the sample when neither the sources nor the archive have any history. */
  sample?: boolean | 'fallback';
  progress?: Progress;
}

export interface Gathered extends Input {
  /** How many files were added to the archive, or had changed. */
  captured: number;
  /** The archive also has sessions from other sources. */
  holdsMore: boolean;
}

const SAMPLE_DATE = '2026-05-01T09:00:00.000Z';

function toInput(
  files: InputFile[],
): Pick<Input, 'sessions' | 'histories' | 'configs' | 'plans' | 'attachments'> {
  const sorted = files.toSorted((a, b) => compareText(a.path, b.path));
  const owned = sorted.filter((file) => file.sessionId !== undefined);
  const sessions = [...groupBy(owned, (file) => toSessionId(file.sessionId ?? ''))]
    .map(([id, own]) => ({ id, files: own }))
    .filter((session) => session.files.some(isTranscript))
    .sort((a, b) => compareText(a.id, b.id));
  return {
    sessions,
    histories: sorted.filter(({ role }) => role === 'history'),
    plans: sorted.filter(({ role }) => role === 'plan'),
    attachments: sorted.filter(({ role, sessionId }) => role === 'attachment' && !sessionId),
    configs: sorted.filter(({ role }) => role === 'config'),
  };
}

async function gatherSample(dataDir: string): Promise<Gathered> {
  const sources = [packagePaths.sample, packagePaths.sampleHomes];
  // The sample must not mix with the user's archive. One at a path that does not exist is empty.
  const emptyArchive = new Archive(`${packagePaths.sample}-unarchived`);
  const { files, notices } = await findFiles(sources, emptyArchive, dataDir);
  // A package's files have no dates worth showing.
  const dated = files.map((file) => ({
    ...file,
    generations: file.generations.map((bytes) => ({ ...bytes, modified: SAMPLE_DATE })),
  }));
  return {
    sources,
    sample: true,
    ...toInput(dated),
    hasCredentials: false,
    readsProjects: false,
    notices,
    captured: 0,
    holdsMore: false,
  };
}

/** Adds what is new to the archive, and mends any damage that has come to light. */
async function captureSurvey(
  archive: Archive,
  { found, expired }: Survey,
  dataDir: string,
  progress: Progress | undefined,
): Promise<CaptureResult> {
  if (expired.length < archive.expiry.sessions.length) {
    await archive.commit({ ...archive.expiry, sessions: expired });
  }
  const captured = await capture(archive, found, progress);
  if (archive.lostRecords.size === 0 && !archive.hadDamagedLines) return captured;
  const { repairArchive } = await import('./repair.ts');
  const mended = await repairArchive(archive, found, dataDir);
  return { ...captured, notices: [...captured.notices, ...mended] };
}

function scopeOf(survey: Survey, settings: Settings, options: GatherOptions): Scope {
  const { sources, isDiscovered, namesOwnArchive } = survey;
  if (options.allSources || namesOwnArchive) return { sources, more: 'all' };
  if (options.isPublic) return { sources };
  if (settings.all_sources) return { sources, more: 'all' };
  return { sources, more: isDiscovered ? 'discovered' : undefined };
}

function withRemedy(fault: Notice): Notice {
  return { ...fault, message: `${fault.message} "scrollback validate --repair" mends it.` };
}

/** Everything that the sources hold or once held. */
export async function gatherInput(
  settings: Settings,
  machine: Machine,
  options: GatherOptions = {},
): Promise<Gathered> {
  const dataDir = settings.data_dir;
  if (options.sample === true) return gatherSample(dataDir);
  const archive = new Archive(dataPaths(dataDir).archive);
  const upkeep: Notice[] = [];
  if (options.capture && isArchive(archive.root)) {
    upkeep.push(...(await bringUpToDate(archive, dataDir)));
    await liftExpirySince(archive, options.expiresBefore);
    upkeep.push(...(await finishRemoving(archive, dataDir)));
  }

  const survey = await surveySources(archive, settings, machine, options.capture);
  const { sources, found, readsProjects } = survey;
  // Settings are no history, and `setup` writes some before there is any.
  const holdsHistory = [...archive.records.values()].some(
    (record) => record.type !== 'file' || record.role !== 'config',
  );
  const hasNothing = survey.isDiscovered && !found.some(isTranscript) && !holdsHistory;
  if (options.sample === 'fallback' && hasNothing && archive.lostRecords.size === 0) {
    return gatherSample(dataDir);
  }

  const captured = options.capture
    ? await captureSurvey(archive, survey, dataDir, options.progress)
    : { files: 0, notices: [] };
  const shown = shownFiles(archive, found, scopeOf(survey, settings, options));
  const files = withWorktrees(shown.files, archive, { readsProjects, home: machine.home });
  // What could not be checked against the folders is not kept, unless another archive recorded it.
  if (options.capture) await keepWorktrees(archive, readsProjects ? files : shown.files);
  const damage = journalFaults(archive).map(withRemedy);
  return {
    sources,
    sample: false,
    ...toInput(files),
    removedPromptTest: ({ path }) => removedPromptTest(archive, path),
    removals: `${archive.forgettings.length} ${archive.expiry.revision ?? 0}`,
    hasCredentials: sources.some(hasCredentials),
    readsProjects,
    notices: [...upkeep, ...survey.notices, ...captured.notices, ...damage],
    captured: captured.files,
    holdsMore: shown.holdsMore,
  };
}
