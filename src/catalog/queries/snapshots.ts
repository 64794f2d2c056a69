import { posix } from 'node:path';
import type { ConfigKind } from '../../agents/claude-code/config-files.ts';
import { readText } from '../../agents/shared/stored.ts';
import { compareText, groupBy } from '../../base/collections.ts';
import { splitFrontMatter } from '../../base/front-matter.ts';
import { shortHash } from '../../base/hash.ts';
import type { JsonObject } from '../../base/json.ts';
import { filesOf, type InputFile } from '../../model/input.ts';
import type { Project, SessionSummary } from '../../model/summary.ts';
import { maskConfigJson, maskConfigYaml } from '../../redact/config.ts';
import { redactValue } from '../../redact/walk.ts';
import type { Catalog } from '../catalog.ts';
import { projectOf } from '../projects.ts';

export interface Snapshot {
  /** Counts from 1, for each file. */
  version: number;
  /** When the file was written. */
  modified: string;
  text: string;
  metadata: JsonObject;
}

/** A configuration file, with a snapshot for each content that it was seen to have. */
export interface ConfigFile {
  id: string;
  url: string;
  path: string;
  /** From the Claude directory or the project's folder. */
  name: string;
  kind: ConfigKind;
  kindName: string;
  /** Absent for the user's own configuration. */
  project?: Project;
  gone: boolean;
  /** Oldest first. */
  snapshots: Snapshot[];
}

const MAX_FILE_BYTES = 1 << 20;

function maskedText(path: string, text: string): string {
  if (/\.json$/i.test(path)) return maskConfigJson(text);
  const { yaml, body } = splitFrontMatter(text);
  return yaml === undefined ? text : `---\n${maskConfigYaml(yaml)}---\n${body}`;
}

/** Memory lies in the folder of its project's transcripts. */
function projectFinder(catalog: Catalog): (file: InputFile) => Project | undefined {
  const folderOf = ({ id }: SessionSummary): string => {
    const session = catalog.inputOf(id);
    return posix.dirname((session && filesOf(session, 'transcript')[0]?.relativePath) ?? '');
  };
  const byFolder = groupBy(catalog.sessions, folderOf);
  return (file) => {
    if (file.cwd === undefined)
      return byFolder.get(file.relativePath.split('/memory/')[0] ?? '')?.[0]?.project;
    const project = projectOf(
      redactValue(file.cwd, catalog.policy),
      catalog.settings.join_projects,
    );
    return catalog.projects.find(({ slug }) => slug === project.slug);
  };
}

async function readConfigFiles(catalog: Catalog): Promise<ConfigFile[]> {
  const { configKind, configMetadata } = await import('../../agents/claude-code/config-files.ts');
  const findProject = projectFinder(catalog);
  const files: ConfigFile[] = [];
  for (const file of catalog.input.configs) {
    const project = findProject(file);
    // The configuration of a project that was not chosen must not appear.
    if (!project && (file.cwd !== undefined || file.relativePath.startsWith('projects/'))) continue;
    const kind = configKind(file.relativePath);
    const snapshots: Snapshot[] = [];
    let previous: string | undefined;
    for (const generation of file.generations) {
      const raw = await readText(generation, MAX_FILE_BYTES).catch(() => previous);
      if (raw === undefined || raw === previous) continue;
      previous = raw;
      const text = redactValue(maskedText(file.path, raw), catalog.policy);
      snapshots.push({
        version: snapshots.length + 1,
        modified: generation.modified,
        text,
        metadata: configMetadata(kind.kind, text),
      });
    }
    const { path, name } = redactValue(
      { path: file.path, name: file.relativePath.replace(/^projects\/[^/]+\//, '') },
      catalog.policy,
    );
    const id = shortHash(catalog.input.sample ? file.relativePath : path);
    const shownPath = catalog.input.sample ? `~/.claude/${file.relativePath}` : path;
    if (snapshots.length > 0)
      files.push({
        id,
        url: `config/${id}.html`,
        path: shownPath,
        name,
        ...kind,
        project,
        gone: file.gone,
        snapshots,
      });
  }
  return files.sort(
    (a, b) =>
      compareText(a.project?.name, b.project?.name) ||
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

/** The snapshots that had been written, and not yet replaced, when a session started. */
export function snapshotsInForce(
  files: readonly ConfigFile[],
  session: SessionSummary,
): { file: ConfigFile; snapshot: Snapshot }[] {
  return files.flatMap((file) => {
    const applies = file.project === undefined || file.project.slug === session.project.slug;
    const snapshot = file.snapshots.findLast(({ modified }) => modified <= (session.started ?? ''));
    // When a file was deleted is not known, so its last snapshot may not have been there any more.
    return applies && snapshot && !(file.gone && snapshot === file.snapshots.at(-1))
      ? { file, snapshot }
      : [];
  });
}
