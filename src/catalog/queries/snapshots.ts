import { posix } from 'node:path';
import type { AgentConfig } from '../../agents/agent.ts';
import { agentByPath } from '../../agents/choose.ts';
import { readText } from '../../agents/shared/stored.ts';
import { compareText, groupBy, unique } from '../../base/collections.ts';
import { shortHash } from '../../base/hash.ts';
import {
  type ConfigFile,
  countsIn,
  hooksIn,
  projectsOf,
  type Snapshot,
} from '../../model/config-file.ts';
import { filesOf, type InputFile, type StoredBytes } from '../../model/input.ts';
import type { Project, SessionSummary } from '../../model/summary.ts';
import { maskConfigFile } from '../../redact/config.ts';
import type { Policy } from '../../redact/policy.ts';
import { redactValue } from '../../redact/walk.ts';
import type { Catalog } from '../catalog.ts';
import { distinctProjects } from '../projects.ts';
import { agentsUsing } from './agents.ts';
import { unlearnedSlug } from './project-names.ts';

const MAX_FILE_BYTES = 1 << 20;

type Owner = Pick<ConfigFile, 'project' | 'checkout'>;
type OwnerFinder = (file: InputFile, transcriptFolder?: string) => Owner;

/** A file belongs to the project in whose folder it lies, or beside whose transcripts it lies. */
function ownerFinder(catalog: Catalog): OwnerFinder {
  const folderOf = ({ id }: SessionSummary): string | undefined => {
    const session = catalog.inputOf(id);
    return posix.dirname((session && filesOf(session, 'transcript')[0]?.relativePath) ?? '');
  };
  const byFolder = groupBy(catalog.sessions, folderOf);
  const byCheckout = groupBy(catalog.sessions, (session) => unlearnedSlug(catalog, session));
  const unlearnedOf = catalog.unlearnedFinder();
  return (file, transcriptFolder) => {
    if (file.cwd === undefined) return { project: byFolder.get(transcriptFolder)?.[0]?.project };
    const cwd = redactValue(file.cwd, catalog.policy);
    const { slug } = unlearnedOf(cwd);
    const project = byCheckout.get(slug)?.[0]?.project;
    return { project, checkout: project && slug };
  };
}

/** A folder's path in a form that begins every path below it, whichever machine it is from. */
function asPrefix(...names: string[]): string {
  return posix.join(...names.map((name) => name.replaceAll('\\', '/')), '/');
}

/** The projects that had a session in a folder, which is given from a file's `cwd`, or below it. */
function projectsBelow({ cwd = '' }: InputFile, inner: string, catalog: Catalog): Project[] {
  const folder = redactValue(asPrefix(cwd, inner), catalog.policy);
  const below = catalog.sessions.filter((one) => one.cwd && asPrefix(one.cwd).startsWith(folder));
  return distinctProjects(below.map(({ project }) => project));
}

/** A file that seems older than the one that it replaced was moved there, and kept its time. */
function inForceSince({ modified, placed }: StoredBytes, before?: Snapshot): string | undefined {
  const isInOrder = !before || modified > (before.since ?? before.modified);
  return isInOrder ? modified : placed;
}

/** The snapshot that a file had at a time, if that is known. */
function snapshotAt({ snapshots }: ConfigFile, time: string): Snapshot | undefined {
  const position = snapshots.findLastIndex(({ since }) => since !== undefined && since <= time);
  const next = snapshots[position + 1];
  const mayBeReplaced = next !== undefined && next.since === undefined;
  return mayBeReplaced ? undefined : snapshots[position];
}

async function readSnapshots(
  file: InputFile,
  config: AgentConfig,
  policy: Policy,
): Promise<Snapshot[]> {
  const { kind } = config.describe(file.relativePath, file.cwd);
  const snapshots: Snapshot[] = [];
  let previous: string | undefined;
  for (const generation of file.generations) {
    const raw = await readText(generation, MAX_FILE_BYTES).catch(() => previous);
    if (raw === undefined || raw === previous) continue;
    previous = raw;
    const text = redactValue(await maskConfigFile(file.path, raw, config.secretKeys), policy);
    const metadata = await config.metadata(kind, text);
    const before = snapshots.at(-1);
    snapshots.push({
      version: snapshots.length + 1,
      modified: generation.modified,
      since: inForceSince(generation, before),
      onlyMaskedChanged: before?.text === text,
      text,
      metadata,
    });
  }
  return snapshots;
}

async function readConfigFiles(catalog: Catalog): Promise<ConfigFile[]> {
  const { input, policy } = catalog;
  const findOwner = ownerFinder(catalog);
  const files: ConfigFile[] = [];
  for (const file of input.configs) {
    const { config } = agentByPath(file);
    if (!config) continue;
    const described = config.describe(file.relativePath, file.cwd);
    const { transcriptFolder, inheritedBelow, isManaged = false, ...description } = described;
    const { project, checkout } = findOwner(file, transcriptFolder);
    const below = inheritedBelow === undefined ? [] : projectsBelow(file, inheritedBelow, catalog);
    const inheritedBy = below.filter(({ slug }) => slug !== project?.slug);
    // The configuration of a project that was not chosen must not appear.
    const isOfProjects = (file.cwd ?? transcriptFolder) !== undefined;
    if (isOfProjects && !project && inheritedBy.length === 0) continue;
    const snapshots = await readSnapshots(file, config, policy);
    if (snapshots.length === 0) continue;

    const { path, name } = redactValue({ path: file.path, name: description.name }, policy);
    // The sample must look the same wherever the package is installed.
    const id = shortHash(input.sample ? file.relativePath : path);
    const pathOutsideProject = isOfProjects || isManaged ? path : config.homePrefix + name;
    files.push({
      id,
      url: `config/${id}.html`,
      path: input.sample ? config.homePrefix + file.relativePath : path,
      ...description,
      name,
      agents: agentsUsing(file),
      shortPath: project ? name : pathOutsideProject,
      project,
      checkout,
      inheritedBy,
      isManaged,
      gone: file.gone,
      snapshots,
    });
  }
  return files.sort(
    (a, b) =>
      compareText(projectsOf(a)[0]?.name, projectsOf(b)[0]?.name) ||
      compareText(a.kindName, b.kindName) ||
      compareText(a.name, b.name),
  );
}

export async function configFiles(catalog: Catalog): Promise<ConfigFile[]> {
  if (catalog.input.configs.length === 0 || catalog.policy.sharing?.config === false) return [];
  return catalog.memoAsync(
    'config',
    () => readConfigFiles(catalog),
    catalog.input.configs,
    catalog.policy,
  );
}

/** Each worktree of a project has its own copy of a file. One above the session's still counts. */
function isOfOtherCheckout(file: ConfigFile, session: SessionSummary, own: string): boolean {
  if (file.project?.slug !== session.project.slug || (file.checkout ?? own) === own) return false;
  return !asPrefix(session.cwd ?? '').startsWith(asPrefix(file.path, '..'));
}

/** The files that a session's agent reads where the session ran, whenever they were written. */
export function filesApplyingTo(
  catalog: Catalog,
  files: readonly ConfigFile[],
  session: SessionSummary,
): ConfigFile[] {
  const ofAgent = files.filter(({ agents }) => agents.includes(session.agent.id));
  const ownCheckout = unlearnedSlug(catalog, session);
  return ofAgent.filter((file) => {
    if (isOfOtherCheckout(file, session, ownCheckout)) return false;
    // A host gives its tasks homes of their own, so the machine's settings are not theirs.
    const isMachineWide = projectsOf(file).length === 0;
    return isMachineWide ? !session.host : countsIn(file, [session.project]);
  });
}

/** The snapshots that had been written, and not yet replaced, when a session started. */
export function snapshotsInForce(
  catalog: Catalog,
  files: readonly ConfigFile[],
  session: SessionSummary,
): { file: ConfigFile; snapshot: Snapshot }[] {
  return filesApplyingTo(catalog, files, session).flatMap((file) => {
    const snapshot = snapshotAt(file, session.started ?? '');
    // When a file was deleted is not known, so its last snapshot may not have been there any more.
    const mayBeGone = file.gone && snapshot === file.snapshots.at(-1);
    return snapshot && !mayBeGone ? { file, snapshot } : [];
  });
}

/** The hooks that were defined when a session started, and any others that left a trace in it. */
export function activeHooks(
  catalog: Catalog,
  files: readonly ConfigFile[],
  session: SessionSummary,
): string[] {
  const inForce = snapshotsInForce(catalog, files, session);
  const defined = inForce.flatMap(({ snapshot }) => hooksIn(snapshot));
  return unique([...defined, ...catalog.insights(session.id).hooks]);
}
