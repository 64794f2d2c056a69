import { ExitCode, UserError } from '../../base/errors.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { type Filter, FILTER_KEYS } from '../../catalog/queries/select.ts';
import { shortId } from '../../model/ids.ts';
import type { SessionSummary } from '../../model/summary.ts';
import { clearanceOf, describeLeftOut, selectCleared } from '../../publish/clearance.ts';
import type { Context } from './context.ts';
import { selected } from './sessions.ts';

type Choice = Filter & { public?: boolean };
type Select = (filter: Filter) => ReturnType<typeof selectCleared>;

/** Projects and sessions add up, so only the other filters can leave out a named session. */
const NARROWING_KEYS = FILTER_KEYS.filter((key) => key !== 'project' && key !== 'session');

/** In public, an id or a file asks for its session, whatever the agent. `last` does not. */
function selector(
  context: Context,
  catalog: Catalog,
  names: readonly string[],
  choice: Choice,
): Select {
  if (!choice.public) {
    return (filter) => ({ chosen: selected(context, catalog, filter), leftOut: [] });
  }
  const selecting = { now: context.now(), cwd: context.machine.cwd, strict: true };
  const clearance = clearanceOf(catalog, choice, names);
  return (filter) => selectCleared(catalog, filter, selecting, clearance);
}

/** `minTokens` is `--min-tokens`. */
function flagOf(key: string): string {
  return `--${key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

/** Says which filters leave out a session, by trying each by itself. */
function describeExclusion({ id }: SessionSummary, filter: Filter, select: Select): string {
  const excluding = NARROWING_KEYS.filter(
    (key) => select({ session: [id], [key]: filter[key] }).chosen.length === 0,
  );
  const flags = new Intl.ListFormat('en-GB').format(excluding.map(flagOf));
  return `The session ${shortId(id)} is left out by ${flags}.`;
}

/** Each of `names` is a whole id, or `last`. They count like those given with `--session`. */
export function chooseToExport(
  context: Context,
  catalog: Catalog,
  names: readonly string[],
  choice: Choice,
): SessionSummary[] {
  const select = selector(context, catalog, names, choice);
  const session = names.length > 0 ? [...names, ...(choice.session ?? [])] : choice.session;
  const { chosen, leftOut } = select({ ...choice, session });
  const remark = describeLeftOut(leftOut);
  const named = session ? select({ session }).chosen : [];
  const exclusions = named
    .filter((one) => !chosen.includes(one))
    .map((one) => describeExclusion(one, choice, select));

  if (chosen.length === 0) {
    throw new UserError(['No session was chosen.', ...exclusions].join(' '), {
      hint: remark ?? 'Widen the filters.',
      exitCode: ExitCode.NotFound,
    });
  }
  if (remark) context.log.say('info', remark);
  for (const exclusion of exclusions) context.log.say('warn', exclusion);
  return chosen;
}
