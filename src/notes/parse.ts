import { parse as parseYaml } from 'yaml';
import { errorMessage } from '../base/errors.ts';
import { splitFrontMatter } from '../base/front-matter.ts';
import { type FrontMatter, frontMatterSchema, type NoteBlock, NoteFault } from './schema.ts';

function frontMatterOf(yaml: string): FrontMatter {
  let value: unknown;
  try {
    value = parseYaml(yaml, { logLevel: 'error' }) ?? {};
  } catch (error) {
    throw new NoteFault('front matter', errorMessage(error).split(/:?\n/, 1)[0] ?? '');
  }
  const { data, error } = frontMatterSchema.safeParse(value);
  if (data) return data;
  throw new NoteFault(
    error.issues[0]?.path.join('.') || 'front matter',
    error.issues[0]?.message ?? '',
  );
}

export async function parseNote(
  name: string,
  source: string,
): Promise<FrontMatter & { blocks: NoteBlock[] }> {
  const { yaml = '', body: whole } = splitFrontMatter(source.replace(/\r\n?/g, '\n'));
  const front = frontMatterOf(yaml);
  const [heading = '', title] =
    (front.question ?? front.title) === undefined ? (/^\s*# (.+)\n?/.exec(whole) ?? []) : [];
  const body = whole.slice(heading.length);
  const blocks: NoteBlock[] = /\.mdx$/i.test(name)
    ? (await import('./mdx.ts')).mdxBlocks(body)
    : [{ kind: 'markdown', text: body }];
  return { ...front, title: front.title ?? title, blocks };
}
