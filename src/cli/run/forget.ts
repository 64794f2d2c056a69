import { forget } from '../../archive/removal.ts';
import { Archive } from '../../archive/store/archive.ts';
import { isArchive } from '../../archive/store/format.ts';
import { bringUpToDate } from '../../archive/up-to-date.ts';
import { unique } from '../../base/collections.ts';
import { errorMessage } from '../../base/errors.ts';
import { plural } from '../../base/format.ts';
import { capitalised } from '../../base/text.ts';
import { distinctPrompts } from '../../catalog/queries/history-prompts.ts';
import { planForgetting, type Remnant } from '../../catalog/queries/removal/forgetting.ts';
import { dataPaths } from '../../config/locations.ts';
import { conversationJson } from '../../export/json-shapes/conversation.ts';
import { sitesHolding } from '../../site/build/known-sites.ts';
import { chooseToForget, type ForgetChoice } from '../common/choose-to-forget.ts';
import { confirm } from '../common/confirm.ts';
import type { Context } from '../common/context.ts';
import { refreshKeptSite } from '../common/kept-site.ts';
import { misuse } from '../common/misuse.ts';
import { makeNotesFolder } from '../common/retention.ts';
import { sessionTable } from '../common/session-table.ts';
import { exclusively, gather, inCatalog, mentionUnshown } from '../common/sessions.ts';

interface Flags extends ForgetChoice {
  yes?: boolean;
  dryRun?: boolean;
}

function describeRemnant({ sessionId, what, heldBy }: Remnant): string {
  const stays = what === 'title' ? 'its title stays' : 'the messages that it shares stay';
  return `${sessionId}: ${stays} in the transcript of ${heldBy}, unless you forget that too.`;
}

/** Joins the counts that are not zero, as in "2 sessions and 1 other file". */
function listCounts(sessions: number, others: Record<string, number>): string {
  const counted = Object.entries(others).filter(([, count]) => count > 0);
  const parts = [
    plural(sessions, 'session'),
    ...counted.map(([noun, count]) => plural(count, noun)),
  ];
  return new Intl.ListFormat('en-GB').format(parts);
}

/** Builds the data directory's site again, and names any other that still has the sessions. */
async function updateSites(context: Context, sessionIds: string[]): Promise<void> {
  const { settings, log } = context;
  // They are forgotten either way, so a failure here is only a warning.
  await refreshKeptSite(context).catch((error: unknown) => log.say('warn', errorMessage(error)));
  for (const site of sitesHolding(settings.data_dir, sessionIds)) {
    log.say('warn', `${site} still has forgotten pages, until it is built again or deleted.`);
  }
}

/** An older archive may hold two sessions as one, and they must be parted before one is chosen. */
async function prepareArchive({ settings, log }: Context): Promise<void> {
  makeNotesFolder(settings);
  const { archive } = dataPaths(settings.data_dir);
  if (isArchive(archive)) log.notices(await bringUpToDate(new Archive(archive), settings.data_dir));
}

export async function forgetSessions(context: Context, flags: Flags): Promise<void> {
  const { settings, options, log, out } = context;
  const { names, project, agent, olderThan } = flags;
  const namesAnything = names.length > 0 || (project ?? agent ?? olderThan) !== undefined;
  if (options.sample || !namesAnything) {
    throw misuse(
      'Nothing of yours was named to forget.',
      'Name sessions, a --project, an --agent, or an age with --older-than.',
    );
  }

  if (!flags.dryRun) await exclusively(context, () => prepareArchive(context));

  // Choose among what the command shows, and then see what goes with it in the whole archive.
  const shown = await gather(context);
  mentionUnshown(context, shown);
  const chosen = await inCatalog(context, shown, (all) => chooseToForget(context, all, flags));
  const everything = await gather(context, { allSources: true });
  const { plan, terms } = await inCatalog(context, everything, async (catalog) => ({
    plan: await planForgetting(catalog, chosen),
    terms: catalog.terms,
  }));

  const { sessions } = chosen;
  const { request, ownPrompts, remnants } = plan;
  const prompts = distinctPrompts(chosen.lostPrompts).length;
  const preview = [
    ...(sessions.length > 0 ? out.table(sessionTable(context, sessions)) : []),
    ...request.paths,
  ];
  if (preview.length > 0) log.say('info', preview.join('\n'));
  for (const remnant of unique(remnants.map(describeRemnant))) log.say('warn', remnant);
  const what = listCounts(sessions.length, {
    'empty transcript': request.sessionIds.length - sessions.length,
    'other file': request.paths.length,
    'history prompt': prompts + ownPrompts,
  });

  const isAnything = request.sessionIds.length + request.paths.length + prompts > 0;
  const forgets = isAnything && !flags.dryRun;
  if (forgets) {
    await confirm(context, `Forget ${what} for good?`, flags.yes);
    log.notices(await exclusively(context, () => forget(settings.data_dir, request)));
    log.say('info', `Forgot ${what}. ${capitalised(terms.program)}'s own files are untouched.`);
    await updateSites(context, request.sessionIds);
  } else {
    log.say('info', `Would forget ${what}.`);
  }
  await out.data({
    forgotten: forgets,
    sessions: sessions.map(conversationJson),
    prompts,
    sessionPrompts: ownPrompts,
    files: request.paths,
    remnants,
  });
}
