import { existsSync, readFileSync } from 'node:fs';
import * as z from 'zod';
import { ExitCode, UserError } from '../../base/errors.ts';
import { tryParseJson } from '../../base/json.ts';
import { writePrivateFile } from '../../base/private-file.ts';
import type { Filter } from '../../catalog/queries/select.ts';
import { ROLES } from '../../model/session.ts';

const text = z.string().optional();
const list = z.array(z.string()).optional();
const amount = z.number().optional();
const flag = z.boolean().optional();

const FILTER_SHAPE = {
  project: list,
  session: list,
  excludeProject: list,
  excludeSession: list,
  agent: list,
  since: text,
  until: text,
  model: text,
  branch: text,
  tool: text,
  errors: flag,
  starred: flag,
  tag: list,
  minTokens: amount,
  maxTokens: amount,
} satisfies Record<keyof Filter, z.ZodType>;

const presetSchema = z.object({
  name: z.string(),
  /** As typed, so that `7d` counts from the day on which it is used. */
  filter: z.object(FILTER_SHAPE),
  role: z.enum(ROLES).optional(),
});

export type Preset = z.infer<typeof presetSchema>;

/** Saved filters. The file is read before each change, as another browser may have added to it. */
export class Presets {
  readonly #file: string;

  constructor(file: string) {
    this.#file = file;
  }

  list(): Preset[] {
    if (!existsSync(this.#file)) return [];
    const json = tryParseJson(readFileSync(this.#file, 'utf8'));
    const { data } = z.array(presetSchema).safeParse(json);
    if (data) return data;
    throw new UserError('The presets cannot be read.', {
      hint: `Mend or delete ${this.#file}.`,
      exitCode: ExitCode.Data,
    });
  }

  /** Replaces any of the same name. */
  save(preset: Preset): Promise<void> {
    return this.#write([...this.#without(preset.name), presetSchema.parse(preset)]);
  }

  remove(name: string): Promise<void> {
    return this.#write(this.#without(name));
  }

  #without(name: string): Preset[] {
    return this.list().filter((preset) => preset.name !== name);
  }

  #write(presets: Preset[]): Promise<void> {
    return writePrivateFile(this.#file, `${JSON.stringify(presets, null, 2)}\n`);
  }
}
