import * as z from 'zod';
import { asList } from '../base/json.ts';
import { type Project, projectSchema } from './summary.ts';
import { timeSchema } from './time.ts';

const snapshotSchema = z.object({
  /** Counts from 1, for each file. */
  version: z.int().positive(),
  /** When the file was written. */
  modified: timeSchema,
  /**
   * When it took the place of the snapshot before. That is later than `modified` for an old file
   * that was moved back, and absent if the archive did not record it.
   */
  since: timeSchema.optional(),
  /** It differs from the snapshot before only in a value that is masked. */
  onlyMaskedChanged: z.boolean(),
  text: z.string(),
  /** What the file says, in brief. Its agent chooses the fields. */
  metadata: z.record(z.string(), z.unknown()),
});
export type Snapshot = z.infer<typeof snapshotSchema>;

/** The hooks that a snapshot defines, such as "PreToolUse:Bash". */
export function hooksIn({ metadata }: Pick<Snapshot, 'metadata'>): string[] {
  return asList(metadata.hooks).map(String);
}

export const ONLY_MASKED_CHANGED = 'Only a masked value changed since the snapshot before.';

/** An agent's configuration file, with a snapshot for each content that it was seen to have. */
export const configFileSchema = z.object({
  id: z.string(),
  url: z.string(),
  path: z.string(),
  /** From the agent's home or the project's folder. */
  name: z.string(),
  /** The name, after the agent's home when it lies there: `~/.name/settings.json`. */
  shortPath: z.string(),
  kind: z.string(),
  kindName: z.string(),
  /** The ids of the agents that read it. */
  agents: z.array(z.string()),
  /** It shapes every session, and not only those that use it. */
  alwaysInForce: z.boolean(),
  /** The project in whose folder it lies. */
  project: projectSchema.optional(),
  /** Which of the project's checkouts that folder is, as the slug that it would have alone. */
  checkout: z.string().optional(),
  /** The projects below its folder, in which it counts too. */
  inheritedBy: z.array(projectSchema),
  /** It is an administrator's, and not the user's own. */
  isManaged: z.boolean(),
  gone: z.boolean(),
  /** Oldest first. */
  snapshots: z.array(snapshotSchema),
});
export type ConfigFile = z.infer<typeof configFileSchema>;

/** The projects in which a file counts. It has none when it counts everywhere. */
export function projectsOf(file: Pick<ConfigFile, 'project' | 'inheritedBy'>): Project[] {
  return file.project ? [file.project, ...file.inheritedBy] : file.inheritedBy;
}

/** Whether a file is configuration of one of some projects. */
export function countsIn(file: ConfigFile, projects: readonly Project[]): boolean {
  return projectsOf(file).some((own) => projects.some(({ slug }) => slug === own.slug));
}
