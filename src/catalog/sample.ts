import { gatherInput } from '../archive/gather.ts';
import { loadSettings } from '../config/load.ts';
import type { Settings } from '../config/settings.ts';
import type { Input } from '../model/input.ts';

/** The sample with default settings, as on a machine that has nothing but one empty folder. */
export async function sampleInput(folder: string): Promise<{ input: Input; settings: Settings }> {
  const machine = { env: {}, platform: process.platform, home: folder, cwd: folder };
  const settings = await loadSettings(machine);
  return { settings, input: await gatherInput(settings, machine, { sample: true }) };
}
