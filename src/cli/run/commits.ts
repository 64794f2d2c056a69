import { ExitCode, UserError } from '../../base/errors.ts';
import { type LoggedCommit, readCommit } from '../../base/git.ts';
import { epochMs, HOUR_MS } from '../../base/time.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { type Filter, latestIn } from '../../catalog/queries/select.ts';
import { commitSubject, type ProjectCommit } from '../../model/commit.ts';
import { shortId } from '../../model/ids.ts';
import { listCommits } from '../../operations/commits.ts';
import { chosenClock } from '../common/clock.ts';
import type { Context } from '../common/context.ts';
import { scopeFor } from '../common/scope.ts';
import { reading } from '../common/sessions.ts';

/** The commit that a hash, or a name such as `HEAD`, stands for in the current folder. */
function commitNamed(name: string, cwd: string): LoggedCommit {
  const inRepository = readCommit(cwd, name);
  if (inRepository) return inRepository;
  if (/^[\da-f]+$/i.test(name)) return { hash: name.toLowerCase(), subject: '' };
  throw new UserError(`"${name}" is not a hash, and git knows no such commit in this folder.`, {
    hint: 'To use a name such as HEAD, run the command inside the repository.',
    exitCode: ExitCode.NotFound,
  });
}

function matching<Made extends ProjectCommit>(
  { machine, log }: Context,
  catalog: Catalog,
  made: Made[],
  wanted: LoggedCommit,
): Made[] {
  // A transcript often has only the start of a hash, and the user may give more of it, or less.
  const byHash = made.filter(
    ({ hash }) => hash !== '' && (hash.startsWith(wanted.hash) || wanted.hash.startsWith(hash)),
  );
  if (byHash.length > 0 || wanted.subject === '') return byHash;

  // A commit whose hash was never printed is known by its message, and its place or its time.
  const distance = ({ timestamp }: Made): number =>
    Math.abs(epochMs(timestamp) - epochMs(wanted.timestamp));
  const here = latestIn(catalog.sessions, machine.cwd)?.project.slug;
  const isHere = ({ sessionId }: Made): boolean =>
    catalog.summary(sessionId)?.project.slug === here;
  const bySubject = made
    .filter(({ hash, subject }) => hash === '' && subject === wanted.subject)
    .filter((commit) => isHere(commit) || distance(commit) < HOUR_MS)
    .sort((a, b) => distance(a) - distance(b));
  if (bySubject.length > 0) log.say('info', 'Its hash was not recorded, but its message matches.');
  return bySubject.slice(0, 1);
}

export async function commits(
  context: Context,
  name: string | undefined,
  filter: Filter,
): Promise<void> {
  const { out, machine } = context;
  const wanted = name ? commitNamed(name, machine.cwd) : undefined;
  const found = await reading(context, (catalog) => {
    const made = listCommits(scopeFor(context, catalog), filter);
    return wanted ? matching(context, catalog, made, wanted) : made;
  });
  if (name && found.length === 0) {
    throw new UserError(`No session is known to have made commit ${name}.`, {
      hint:
        'A rebase changes hashes, so try searching for its subject. ' +
        "With --read-projects, the repository's log is consulted too.",
      exitCode: ExitCode.NotFound,
    });
  }

  const clock = chosenClock(context);
  const rows = found.map(({ hash, timestamp, sessionId, project, evidence, subject, amends }) => [
    hash.slice(0, 7) || 'unknown',
    clock(timestamp),
    project,
    shortId(sessionId),
    evidence,
    commitSubject({ subject }) + (amends ? ' (amends the one before)' : ''),
  ]);
  const headings = ['Commit>', 'Made>', 'Project', 'Session>', 'Known from', 'Subject'];
  await out.data(found, () => out.table({ headings, rows }));
}
