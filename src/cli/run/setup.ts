import { existsSync } from 'node:fs';
import { agentsInUse } from '../../agents/homes.ts';
import { plural } from '../../base/format.ts';
import { dataPaths } from '../../config/locations.ts';
import { unignoredData } from '../../publish/unignored.ts';
import type { Change } from '../../setup/change.ts';
import { setupLine } from '../../setup/command.ts';
import { noteSettings } from '../../setup/last-settings.ts';
import { undiscovered, unhooked } from '../../setup/left-out.ts';
import { type Plan, planRemoval, planSetup } from '../../setup/plan.ts';
import { recordFor } from '../../setup/record.ts';
import { registerLines } from '../../setup/register-server.ts';
import { sourcesOf, surroundingsOf } from '../../setup/surroundings.ts';
import { asSetUp, optionsToKeep } from '../common/as-set-up.ts';
import { captureInput } from '../common/capturing.ts';
import { confirm } from '../common/confirm.ts';
import type { Context } from '../common/context.ts';
import { misuse } from '../common/misuse.ts';
import { exclusively, gather } from '../common/sessions.ts';

interface Flags {
  yes?: boolean;
  dryRun?: boolean;
  remove?: boolean;
}

const VERBS = { create: 'Create', edit: 'Edit', delete: 'Delete', run: 'Run' };

/** Setting up under a second profile would otherwise stop the first being kept, in silence. */
async function droppedSources(context: Context): Promise<string[]> {
  // The earlier config file may be gone, and a new setup is how that is mended.
  const earlier = await asSetUp(context).catch(() => context);
  const wanted = sourcesOf(context.settings, context.machine);
  return sourcesOf(earlier.settings, earlier.machine)
    .filter((source) => existsSync(source) && !wanted.includes(source))
    .map(
      (source) => `${source} will no longer be captured. To keep both, name each with --source.`,
    );
}

async function planFor(context: Context, { remove }: Flags): Promise<Plan> {
  const { settings, machine, configFault } = context;
  if (remove) {
    const plan = await planRemoval(settings.data_dir, machine);
    if (configFault) plan.warnings.push(configFault.message);
    return plan;
  }
  // This refuses a mistyped source now, where the background run would fail every hour.
  if (settings.sources.some((source) => !existsSync(source))) await gather(context);
  const options = optionsToKeep(context);
  const agents = agentsInUse(machine, settings.agents);
  const plan = await planSetup(surroundingsOf(machine, options), machine, agents);
  const hooked = recordFor(settings.data_dir, machine)?.hooked ?? [];
  const warnings = [
    ...plan.warnings,
    ...(await droppedSources(context)),
    ...undiscovered(settings, machine),
    ...(await unhooked(settings, machine, hooked, setupLine(options, machine))),
    ...unignoredData(settings.data_dir, machine).map(({ message, hint }) => `${message} ${hint}`),
  ];
  return { ...plan, warnings };
}

function previewLines({ out }: Context, changes: readonly Change[]): string[] {
  return changes.flatMap(({ action, target, lines }) => [
    out.paint(`${VERBS[action]} ${target}`, 'bold'),
    ...lines.map((line) => out.paint(`  ${line}`, line.startsWith('+') ? 'green' : 'red')),
  ]);
}

/** The oldest sessions may be deleted when their agent next starts, so this does not wait. */
async function captureNow(context: Context): Promise<void> {
  const { settings, log } = context;
  log.say('info', 'The changes are made. "scrollback setup --remove" undoes them.');
  await noteSettings(settings);
  const input = await exclusively(context, () => captureInput(context, { capture: true }));
  log.notices(input.notices);
  const { archive } = dataPaths(settings.data_dir);
  log.say('info', `Captured ${plural(input.captured, 'new or changed file')} in ${archive}.`);
  log.say('info', '"scrollback open" shows the site, and "scrollback status" whether all is well.');
}

function serverCommands(context: Context): string[] {
  const { settings, machine } = context;
  return registerLines(optionsToKeep(context), machine, agentsInUse(machine, settings.agents));
}

function serverAdvice({ out }: Context, commands: readonly string[]): string[] {
  if (commands.length === 0) return [];
  const lines = commands.map((command) => out.paint(`  ${command}`, 'cyan'));
  return ['To let your agent search this history, run this yourself:', ...lines];
}

export async function setup(context: Context, flags: Flags): Promise<void> {
  const { options, effects, log, out } = context;
  if (options.sample) {
    throw misuse(
      'The sample never changes, so there is nothing to set up for it.',
      'Leave out --sample.',
    );
  }
  const { changes, warnings } = await planFor(context, flags);
  const applies = changes.length > 0 && !flags.dryRun;

  // With --json, standard output is for the result, but whoever is asked must still see the plan.
  const preview = previewLines(context, changes).map((line) => `${line}\n`);
  if (!options.json) await out.write(preview.join(''));
  else if (applies && !flags.yes) effects.stderr.write(preview.join(''));
  for (const warning of warnings) log.say('warn', warning);

  if (applies) {
    const question = flags.remove ? 'Make these changes?' : 'Make these changes, and capture now?';
    await confirm(context, question, flags.yes);
    for (const change of changes) change.apply();
    if (flags.remove) log.say('info', 'Removed. The archive, your notes and the site remain.');
    else await captureNow(context);
  } else if (changes.length > 0) {
    log.say('info', 'Nothing was changed.');
  } else {
    log.say('info', flags.remove ? 'There is nothing to remove.' : 'There is nothing to change.');
  }

  const listed = changes.map(({ action, target, lines }) => ({ action, target, lines }));
  const mcpCommands = flags.remove ? [] : serverCommands(context);
  const result = { changes: listed, warnings, applied: applies, mcpCommands };
  await out.data(result, () => serverAdvice(context, mcpCommands));
}
