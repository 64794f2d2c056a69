import { compareText, groupBy, sumOf } from '../../base/collections.ts';
import { formatChanges, plural } from '../../base/format.ts';
import { shorten } from '../../base/text.ts';
import type { ProjectFile } from '../../model/file.ts';
import type { TreeNode } from '../content/project-page.ts';

/** A file, with what is left of its path below the folder that is being listed. */
interface Below {
  segments: string[];
  file: ProjectFile;
}

const PATH_LENGTH = 400;

function fileNode({ segments: [name = ''], file }: Below): TreeNode {
  const changes = file.changes.length;
  const note =
    changes > 0
      ? `${plural(changes, 'change')} · ${formatChanges(file)}`
      : plural(file.reads, 'read');
  const url = file.url ?? file.events.find(({ action }) => action === 'read')?.url;
  return { name, note, changes, url, children: [] };
}

function folderNode(name: string, files: readonly Below[]): TreeNode {
  const children = nodesOf(
    files.map(({ segments, file }) => ({ segments: segments.slice(1), file })),
  );
  const [only] = children;
  // A folder that holds only another folder shares a row with it.
  if (children.length === 1 && only?.children.length) {
    return { ...only, name: `${name}/${only.name}` };
  }
  const changes = sumOf(children, (child) => child.changes);
  const note = changes > 0 ? plural(changes, 'change') : plural(files.length, 'file');
  return { name: `${name}/`, note, changes, children };
}

/** What lies outside the project comes last. */
function byName(a: TreeNode, b: TreeNode): number {
  const isOutside = ({ name }: TreeNode): number => Number(/^[/~]/.test(name));
  return isOutside(a) - isOutside(b) || compareText(a.name, b.name);
}

function nodesOf(files: readonly Below[]): TreeNode[] {
  const here = files.filter(({ segments }) => segments.length === 1);
  const deeper = files.filter(({ segments }) => segments.length > 1);
  const byFolder = groupBy(deeper, ({ segments: [folder = ''] }) => folder);
  const folders = [...byFolder].map(([name, own]) => folderNode(name, own));
  return [...folders.sort(byName), ...here.map(fileNode).sort(byName)];
}

export function fileTree(files: readonly ProjectFile[]): TreeNode[] {
  const segmentsOf = ({ path }: ProjectFile): string[] => shorten(path, PATH_LENGTH).split(/[\\/]/);
  return nodesOf(files.map((file) => ({ segments: segmentsOf(file), file })));
}
