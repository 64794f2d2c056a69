import { modelName } from '../../session/model-names.ts';
import type { ListedSession, SessionList } from '../browser-data/session-list.ts';
import { fillSelect } from './url-form.ts';

/** Offers the projects, models and branches that some sessions have. */
export function fillSessionSelects(
  form: HTMLFormElement,
  { projects }: SessionList,
  sessions: readonly ListedSession[],
): void {
  fillSelect(
    form,
    'project',
    projects.map(({ slug, name }) => [slug, name]),
  );
  fillSelect(
    form,
    'model',
    new Map(sessions.flatMap(({ models }) => models.map((model) => [model, modelName(model)]))),
  );
  fillSelect(
    form,
    'branch',
    new Map(sessions.flatMap(({ branches }) => branches.map((branch) => [branch, branch]))),
  );
}
