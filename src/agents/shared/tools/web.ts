import * as z from 'zod';
import { plural } from '../../../base/format.ts';
import { defineTool, type Description, type Tool } from '../../../session/tools/define.ts';
import { fields, prose } from '../../../session/tools/parts.ts';

export interface WebSearch {
  query: string;
  /** Markdown. */
  output: string;
  links?: { title: string; url: string }[];
}

export interface WebFetch {
  url: string;
  /** Markdown. */
  output: string;
  /** What the model wanted to know of the page. */
  prompt?: string;
  /** The HTTP status. */
  status?: number;
}

export function describeWebSearch({ query, output, links = [] }: WebSearch): Description {
  return {
    target: query,
    note: links.length > 0 ? plural(links.length, 'result') : undefined,
    run: { verb: 'Made', noun: 'web search' },
    parts: [
      fields({ Query: query }),
      links.length > 0 && { kind: 'links', role: 'output', links },
      prose(output, 'output'),
    ],
  };
}

export function describeWebFetch({ url, output, prompt, status }: WebFetch): Description {
  return {
    target: url,
    note: status?.toString(),
    run: { verb: 'Fetched', noun: 'page' },
    parts: [
      { kind: 'links', role: 'input', links: [{ title: url, url }] },
      fields({ Asked: prompt }),
      prose(output, 'output'),
    ],
  };
}

/** A tool that fetches a page, and takes only its address. */
export function fetchToolNamed(name: string, label?: string): Tool {
  return defineTool({
    names: [name],
    category: 'web',
    input: z.looseObject({ url: z.string() }),
    describe: ({ input: { url }, output }) => ({ label, ...describeWebFetch({ url, output }) }),
  });
}

export const webFetchTool = fetchToolNamed('web_fetch', 'Fetch');
