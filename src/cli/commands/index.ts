import type { CommandDefinition } from '../options.ts';
import { buildCommand } from './build.ts';

/** By the heading under which `--help` lists them. */
export const COMMANDS: Record<string, CommandDefinition[]> = {
  'The site': [buildCommand],
};
