import { forget, type ForgetRequest } from '../../archive/forget.ts';
import { parseTime } from '../../base/dates.ts';
import { ExitCode, UserError } from '../../base/errors.ts';
import { plural } from '../../base/format.ts';
import { epochMs } from '../../base/time.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { knownProjects, lostPrompts } from '../../catalog/queries/lost-prompts.ts';
import { findProjects } from '../../catalog/queries/select.ts';
import { conversationJson } from '../../export/json-shapes/conversation.ts';
import type { SessionSummary } from '../../model/summary.ts';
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

async function plan(
  context: Context,
  catalog: Catalog,
  names: string[],
  { project: name, olderThan }: Flags,
): Promise<{ sessions: SessionSummary[]; prompts: number; request: ForgetRequest }> {
  const lost = await lostPrompts(catalog);
  const known = knownProjects(catalog, lost);
  const [project] =
    name === undefined ? [] : findProjects(known, name, { cwd: context.machine.cwd, strict: true });
  const until =
    olderThan === undefined
      ? context.now()
      : parseTime(olderThan, { now: context.now(), timeZone: context.settings.time_zone });
  const isMeant = (slug: string, time: string | undefined): boolean =>
    (project?.slug ?? slug) === slug &&
    (olderThan === undefined || (time !== undefined && epochMs(time) < until));

  const sessions = selected(context, catalog, {
    session: names.length > 0 ? names : undefined,
  }).filter((one) => isMeant(one.project.slug, one.ended));
  const inBulk = names.length === 0;
  const prompts = inBulk
    ? lost.flatMap((own) =>
        own.prompts.filter(({ timestamp }) => isMeant(own.project.slug, timestamp)),
      )
    : [];
  const request = {
    sessions: toForget(
      catalog,
      sessions.map(({ id }) => id),
    ),
    history: inBulk
      ? { project: project?.path, until, wholly: olderThan === undefined }
      : undefined,
  };
  return { sessions, prompts: prompts.length, request };
}

export async function forgetSessions(
  context: Context,
  names: string[],
  flags: Flags,
): Promise<void> {
  const { settings, options, log, out } = context;
  if (options.sample || (names.length === 0 && (flags.project ?? flags.olderThan) === undefined)) {
    throw new UserError('Nothing of yours was named to forget.', {
      hint: 'Name sessions, a --project, or an age with --older-than.',
      exitCode: ExitCode.Usage,
    });
  }
  const { sessions, prompts, request, terms } = await inCatalog(
    context,
    await gather(context),
    async (catalog) => ({ ...(await plan(context, catalog, names, flags)), terms: catalog.terms }),
  );
  const what =
    plural(sessions.length, 'session') +
    (prompts > 0 ? ` and ${plural(prompts, 'prompt')} from the history` : '');
  const acts = !flags.dryRun && sessions.length + prompts > 0;
  if (sessions.length > 0)
    log.say('info', (await out.table(sessionTable(sessions, settings))).join('\n'));
  if (acts) {
    await confirm(context, `Forget ${what} for good?`, flags.yes);
    await exclusively(context, () => forget(settings.data_dir, request));
  }
  log.say(
    'info',
    acts
      ? `Forgot ${what}. The next build removes the same from your site. ${terms.program}'s own files are untouched.`
      : `Would forget ${what}.`,
  );
  await out.data({ forgotten: acts, sessions: sessions.map(conversationJson), prompts }, () => []);
}
