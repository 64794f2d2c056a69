import { forget, type ForgetRequest } from '../../archive/forget.ts';
import { parseTime } from '../../base/dates.ts';
import { ExitCode, UserError } from '../../base/errors.ts';
import { plural } from '../../base/format.ts';
import { epochMs } from '../../base/time.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { knownProjects, lostPrompts } from '../../catalog/queries/lost-prompts.ts';
import { findProjects } from '../../catalog/queries/select.ts';
import { conversationJson } from '../../export/json-shapes/conversation.ts';
import type { Project, SessionSummary } from '../../model/summary.ts';
import { confirm } from '../common/confirm.ts';
import type { Context } from '../common/context.ts';
import { toForget } from '../common/retention.ts';
import { exclusively, gather, inCatalog, selected } from '../common/sessions.ts';
import { sessionTable } from '../common/tables.ts';

interface Flags {
  project?: string;
  olderThan?: string;
  yes?: boolean;
  dryRun?: boolean;
}

/** What would be forgotten. */
interface Plan {
  sessions: SessionSummary[];
  /** How many prompts of the history go too, beside those of the sessions. */
  prompts: number;
  request: ForgetRequest;
}

async function planOf(
  context: Context,
  catalog: Catalog,
  names: string[],
  flags: Flags,
): Promise<Plan> {
  const { machine, settings } = context;
  const { olderThan } = flags;
  const lost = await lostPrompts(catalog);
  const known = knownProjects(catalog, lost);
  const exactly = { cwd: machine.cwd, strict: true };
  const [project] = flags.project === undefined ? [] : findProjects(known, flags.project, exactly);
  const clock = { now: context.now(), timeZone: settings.time_zone };
  const until = olderThan === undefined ? clock.now : parseTime(olderThan, clock);

  const isInProject = ({ slug }: Project): boolean => !project || slug === project.slug;
  const isOldEnough = (time: string | undefined): boolean =>
    olderThan === undefined || (time !== undefined && epochMs(time) < until);

  const named = selected(context, catalog, { session: names.length > 0 ? names : undefined });
  const sessions = named.filter((one) => isInProject(one.project) && isOldEnough(one.ended));
  const request = { sessions: toForget(catalog, sessions) };
  if (names.length > 0) return { sessions, prompts: 0, request };

  // A whole project or age also takes the prompts whose sessions were never captured.
  const prompts = lost
    .filter((own) => isInProject(own.project))
    .flatMap((own) => own.prompts)
    .filter(({ timestamp }) => isOldEnough(timestamp));
  const history = { project: project?.path, until, wholly: olderThan === undefined };
  return { sessions, prompts: prompts.length, request: { ...request, history } };
}

function describePlan({ sessions, prompts }: Plan): string {
  const count = plural(sessions.length, 'session');
  return prompts > 0 ? `${count} and ${plural(prompts, 'prompt')} from the history` : count;
}

export async function forgetSessions(
  context: Context,
  names: string[],
  flags: Flags,
): Promise<void> {
  const { settings, options, log, out } = context;
  const namesNothing =
    names.length === 0 && flags.project === undefined && flags.olderThan === undefined;
  if (options.sample || namesNothing) {
    throw new UserError('Nothing of yours was named to forget.', {
      hint: 'Name sessions, a --project, or an age with --older-than.',
      exitCode: ExitCode.Usage,
    });
  }

  const input = await gather(context);
  const { plan, terms } = await inCatalog(context, input, async (catalog) => ({
    plan: await planOf(context, catalog, names, flags),
    terms: catalog.terms,
  }));
  const { sessions, prompts, request } = plan;
  if (sessions.length > 0) {
    const lines = out.table(sessionTable(sessions, settings));
    log.say('info', lines.join('\n'));
  }

  const what = describePlan(plan);
  const forgets = !flags.dryRun && sessions.length + prompts > 0;
  if (forgets) {
    await confirm(context, `Forget ${what} for good?`, flags.yes);
    await exclusively(context, () => forget(settings.data_dir, request));
    log.say(
      'info',
      `Forgot ${what}. The next build removes the same from your site. ` +
        `${terms.program}'s own files are untouched.`,
    );
  } else {
    log.say('info', `Would forget ${what}.`);
  }
  await out.data({ forgotten: forgets, sessions: sessions.map(conversationJson), prompts });
}
