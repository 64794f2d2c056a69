import { plural } from '../../../base/format.ts';
import type { ListedSession } from '../../browser-data/session-list.ts';
import { renderSessionRows } from '../../markup/session-rows.ts';
import { required } from '../dom.ts';
import { holdsWords, showRows } from '../result-list.ts';
import { fillSessionSelects } from '../session-filters.ts';
import { loadSessionList, siteUrl } from '../site-data.ts';
import { localiseTimes, localTime } from '../times.ts';
import { bindFormToUrl, withinDates } from '../url-form.ts';

const ORDERS = new Map<string | null, (a: ListedSession, b: ListedSession) => number>([
  ['oldest', (a, b) => a.ended - b.ended],
  ['cost', (a, b) => b.costUsd - a.costUsd],
  ['tokens', (a, b) => b.tokens - a.tokens],
  ['duration', (a, b) => b.activeMs - a.activeMs],
  ['errors', (a, b) => b.errors - a.errors],
  ['title', (a, b) => a.title.localeCompare(b.title)],
]);

function matching(values: URLSearchParams): (session: ListedSession) => boolean {
  const [project, model, branch, kind] = ['project', 'model', 'branch', 'kind'].map((name) =>
    values.get(name),
  );
  const [holds, overlaps] = [holdsWords(values.get('text')), withinDates(values)];
  const tokens = Number(values.get('tokens'));
  return (session) =>
    (!project || session.project === project) &&
    (!model || session.models.includes(model)) &&
    (!branch || session.branches.includes(branch)) &&
    (!kind || session.automated === (kind === 'automated')) &&
    (!values.has('errors') || session.errors > 0) &&
    session.tokens >= tokens &&
    overlaps(session.started, session.ended) &&
    holds(session.title, session.id);
}

async function start(): Promise<void> {
  const list = await loadSessionList();
  const form = document.querySelector<HTMLFormElement>('#filters');
  const names = new Map(list.projects.map(({ slug, name }) => [slug, name]));
  const project = form?.dataset.project;
  const options = {
    root: siteUrl(''),
    projectName: project ? undefined : (slug: string) => names.get(slug) ?? '',
  };
  const dayOf = (ms: number): string => localTime(ms, 'heading');
  if (!form) {
    // The home page's few rows only need their days to be the reader's.
    const results = required('#results', HTMLElement);
    results.innerHTML = renderSessionRows(list.sessions.slice(0, Number(results.dataset.recent)), {
      ...options,
      dayOf,
    });
    localiseTimes(results);
    return;
  }

  const sessions = list.sessions.filter((session) => !project || session.project === project);
  fillSessionSelects(form, list, sessions);
  bindFormToUrl(form, (values) => {
    const sort = values.get('sort');
    const shown = sessions.filter(matching(values)).sort(ORDERS.get(sort) ?? (() => 0));
    const byDate = sort === null || sort === 'oldest';
    showRows(shown, plural(shown.length, 'session'), (rows) =>
      renderSessionRows(rows, { ...options, dayOf: byDate ? dayOf : undefined }),
    );
  });
}

void start();
