import { fromMarkdown } from 'mdast-util-from-markdown';
import { mdxFromMarkdown, type MdxJsxFlowElement } from 'mdast-util-mdx';
import { mdxjs } from 'micromark-extension-mdxjs';
import * as z from 'zod';
import { errorMessage } from '../base/errors.ts';
import type { NoteBlock } from '../model/note.ts';
import { linesSchema, NoteFault } from './schema.ts';

interface Node {
  type: string;
  children?: Node[];
  position?: { start: { line: number; offset?: number }; end: { offset?: number } };
}

const COMPONENTS = new Map<string | null, z.ZodType<NoteBlock>>([
  [
    'Turn',
    z
      .strictObject({ session: z.string().min(1), number: z.coerce.number().int().positive() })
      .transform((props) => ({ kind: 'turn', ...props })),
  ],
  [
    'CodeRef',
    z
      .strictObject({ file: z.string().min(1), lines: linesSchema.optional() })
      .transform((props) => ({ kind: 'reference', ...props })),
  ],
]);

function place(node: Node): string {
  return `body, line ${node.position?.start.line ?? 1}`;
}

function componentBlock(node: MdxJsxFlowElement): NoteBlock {
  const schema = COMPONENTS.get(node.name);
  if (!schema || node.children.length > 0) {
    throw new NoteFault(place(node), 'only <Turn … /> and <CodeRef … /> can be used');
  }
  const attributes = node.attributes.map((attribute) => {
    if (attribute.type === 'mdxJsxAttribute' && typeof attribute.value === 'string') {
      return [attribute.name, attribute.value];
    }
    throw new NoteFault(
      place(node),
      'an attribute must be text in quotes, since a note cannot run code',
    );
  });
  const { data, error } = schema.safeParse(Object.fromEntries(attributes));
  if (data) return data;
  throw new NoteFault(
    `${place(node)}, ${error.issues[0]?.path.join('.') ?? ''}`,
    error.issues[0]?.message ?? '',
  );
}

function refuseCode(node: Node): void {
  if (node.type.startsWith('mdxJsx')) {
    throw new NoteFault(place(node), 'a component must stand on a line of its own');
  }
  if (node.type.startsWith('mdx')) {
    throw new NoteFault(place(node), 'a note cannot run code. Write \\{ for a brace');
  }
  node.children?.forEach(refuseCode);
}

function syntaxTree(body: string): Node {
  try {
    return fromMarkdown(body, { extensions: [mdxjs()], mdastExtensions: [mdxFromMarkdown()] });
  } catch (error) {
    throw new NoteFault('body', errorMessage(error));
  }
}

/** Parses MDX only to find our components in it. Nothing in a note is ever evaluated. */
export function mdxBlocks(body: string): NoteBlock[] {
  const blocks: NoteBlock[] = [];
  let at = 0;
  for (const node of syntaxTree(body).children ?? []) {
    if (node.type !== 'mdxJsxFlowElement') {
      refuseCode(node);
      continue;
    }
    blocks.push(
      { kind: 'markdown', text: body.slice(at, node.position?.start.offset) },
      componentBlock(node as MdxJsxFlowElement),
    );
    at = node.position?.end.offset ?? body.length;
  }
  return [...blocks, { kind: 'markdown', text: body.slice(at) }];
}
