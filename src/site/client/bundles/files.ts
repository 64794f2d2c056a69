import { plural } from '../../../base/format.ts';
import { all, required } from '../dom.ts';
import { bindFormToUrl, fillSelect } from '../url-form.ts';

const ROWS_AT_ONCE = 60;

const form = required('#file-filters', HTMLFormElement);
const count = required('#file-count', HTMLElement);
const moreButton = required('#more-files', HTMLButtonElement);
const files = all<HTMLTableRowElement>('#file-list tbody tr').map((row) => ({
  row,
  path: row.cells[0]?.textContent.trim().toLowerCase() ?? '',
  project: row.cells[1]?.textContent.trim() ?? '',
}));
let matching = files;

function show(limit: number): void {
  const shown = new Set(matching.slice(0, limit));
  for (const file of files) file.row.hidden = !shown.has(file);
  const total = plural(matching.length, 'file');
  moreButton.hidden = shown.size === matching.length;
  count.textContent = moreButton.hidden ? total : `The first ${shown.size} of ${total}`;
}

fillSelect(form, 'project', new Map(files.map(({ project }) => [project, project])));
bindFormToUrl(form, (values) => {
  const words = (values.get('q') ?? '').toLowerCase().split(/\s+/);
  const chosenProject = values.get('project');
  matching = files.filter(({ path, project }) => {
    const isInProject = chosenProject === null || project === chosenProject;
    return isInProject && words.every((word) => path.includes(word));
  });
  show(ROWS_AT_ONCE);
});
moreButton.addEventListener('click', () => show(Infinity));
