import { groupBy } from '../../base/collections.ts';
import { projectUrl, sessionUrl } from '../../session/site-urls.ts';
import type { ListedProject, ListedSession } from '../browser-data/session-list.ts';
import { element } from './dom.ts';
import { loadSessionList, siteUrl } from './site-data.ts';

/** How many of a project's sessions are listed on each side of the open one. */
const AROUND = 20;

const here = document.documentElement.dataset;

function sessionLinks({ slug }: ListedProject, sessions: readonly ListedSession[]): HTMLElement[] {
  const from = Math.max(0, sessions.findIndex(({ id }) => id === here.session) - AROUND);
  const links = sessions.slice(from, from + 2 * AROUND).map(({ id, title, ended }) =>
    element(
      'a',
      {
        href: siteUrl(sessionUrl(id)),
        title,
        'data-ended': String(ended),
        'aria-current': id === here.session ? 'true' : undefined,
      },
      title,
    ),
  );
  return [element('a', { href: siteUrl(projectUrl(slug)), class: 'link' }, 'Overview'), ...links];
}

export async function fillProjectsPanel(panel: HTMLElement): Promise<void> {
  const { projects, sessions } = await loadSessionList();
  const byProject = groupBy(sessions, ({ project }) => project);
  const folders = projects.map((project) => {
    const own = byProject.get(project.slug) ?? [];
    const summary = element(
      'summary',
      { title: project.path },
      element('span', {}, project.name),
      element('small', {}, String(own.length)),
    );
    const folder = element('details', {}, summary);
    const fill = (): void => folder.replaceChildren(summary, ...sessionLinks(project, own));
    folder.open = project.slug === here.project;
    if (folder.open) fill();
    else
      folder.addEventListener('toggle', () => folder.append(...sessionLinks(project, own)), {
        once: true,
      });
    return folder;
  });
  panel.replaceChildren(...folders);
  const current =
    panel.querySelector<HTMLElement>('[aria-current]') ??
    panel.querySelector<HTMLElement>('[open]');
  if (current && current.offsetTop > innerHeight * 0.7)
    panel.parentElement?.scrollTo(0, current.offsetTop - innerHeight / 3);
}

/** Opens the project's next newer (-1) or older (1) session. */
export async function stepSession(step: number): Promise<void> {
  const own = (await loadSessionList()).sessions.filter(({ project }) => project === here.project);
  const next = own[own.findIndex(({ id }) => id === here.session) + step];
  if (next) location.href = siteUrl(sessionUrl(next.id));
}
