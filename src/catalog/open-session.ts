import { agentWithId } from '../agents/choose.ts';
import { projectRelative } from '../agents/project-paths.ts';
import { ensure } from '../base/collections.ts';
import { type Steps, withoutPause } from '../base/steps.ts';
import { branchesOf, type Session, type ToolCall } from '../model/session.ts';
import type { OpenSession } from '../session/display/open-session.ts';
import { layOut } from '../session/display/pages.ts';
import { sessionFolder } from '../session/site-urls.ts';
import { type CallViews, describeCalls } from '../session/tools/describe.ts';

/** Describes a session's calls with the tools of its agent. */
export function describeSession({ agent, cwd, worktree, threads }: Session): Steps<CallViews> {
  const { toolkit } = agentWithId(agent.id);
  const place = { cwd, worktree, branches: branchesOf(threads) };
  // A session names the same few files again and again.
  const known = new Map<string, string>();
  const relative = (path: string, { facts }: ToolCall): string =>
    ensure(known, `${facts.cwd ?? ''}\0${path}`, () => projectRelative(path, place, facts.cwd));
  return describeCalls(threads, { toolkit, relative });
}

export function openSession(session: Session, pageBytes?: number): OpenSession {
  const viewOf = withoutPause(describeSession(session));
  const layout = layOut(session, viewOf, pageBytes);
  return {
    session,
    viewOf,
    layout,
    urlOf: ({ anchor }) => sessionFolder(session.id) + layout.href(anchor),
  };
}
