import * as z from 'zod';
import { plural } from '../../../base/format.ts';
import { asList, asObject, asText, tryParseJson } from '../../../base/json.ts';
import { looseText } from '../../../base/loose.ts';
import { defineTool } from '../../../session/tools/define.ts';
import { fields, prose } from '../../../session/tools/parts.ts';

const LINKS = /^Links: (\[.*\])$/gm;

export const webSearchTool = defineTool({
  names: ['WebSearch', 'web_search'],
  category: 'web',
  input: z.looseObject({ query: z.string() }),
  describe({ input, output }) {
    const listed = [...output.matchAll(LINKS)].flatMap(([, list = '']) =>
      asList(tryParseJson(list)).map(asObject),
    );
    const links = listed.flatMap(({ title, url }) =>
      typeof url === 'string' ? { title: asText(title) ?? url, url } : [],
    );
    const digest = (links.length > 0 ? output.replace(LINKS, '') : output).replace(
      /^Web search results for query: .*|^REMINDER: You MUST .*/gm,
      '',
    );
    return {
      target: input.query,
      note: links.length > 0 ? plural(links.length, 'result') : undefined,
      run: { verb: 'Made', noun: 'web search' },
      parts: [
        fields({ Query: input.query }),
        links.length > 0 && { kind: 'links', role: 'output', links },
        prose(digest, 'output'),
      ],
    };
  },
});

export const webFetchTool = defineTool({
  names: ['WebFetch', 'web_fetch'],
  category: 'web',
  input: z.looseObject({ url: z.string(), prompt: looseText }),
  describe: ({ input: { url, prompt }, output, detail }) => ({
    target: url,
    note: typeof detail.code === 'number' ? String(detail.code) : undefined,
    run: { verb: 'Fetched', noun: 'page' },
    parts: [
      { kind: 'links', role: 'input', links: [{ title: url, url }] },
      fields({ Asked: prompt }),
      prose(output, 'output'),
    ],
  }),
});
