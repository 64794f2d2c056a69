import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { appendMessage } from './message.js';

const RUNS = 7;
const DEBOUNCE_MS = 100;
const QUERIES = ['error', 'why is the redirect not working'];
/** The first search builds the index, which takes minutes for a large history. */
const SEARCH_TIMEOUT_MS = 30 * 60_000;

/** The first run warms the server, and does not count. @param {() => Promise<unknown>} work */
async function medianSeconds(work) {
  const times = [];
  for (let run = 0; run <= RUNS; run++) {
    await sleep(500);
    const started = performance.now();
    await work();
    times.push((performance.now() - started) / 1000);
  }
  return times.slice(1).sort((a, b) => a - b)[Math.floor(RUNS / 2)] ?? NaN;
}

/**
 * Times searches, and how soon a watching server has rebuilt its site.
 * @param {string[]} command Node's arguments, up to those of `serve`.
 * @param {Record<string, string>} transcripts By description, those to add messages to.
 * @returns {AsyncGenerator<{ work: string, seconds: number }>}
 */
export async function* timeServer(command, transcripts) {
  const env = { ...process.env, SCROLLBACK_SERVE_DEBOUNCE_MS: String(DEBOUNCE_MS) };
  const server = spawn(process.execPath, [...command, '--watch', '--port', '0'], { env });
  /** @param {NodeJS.ReadableStream} input @param {RegExp} pattern @returns {Promise<string>} */
  const lineLike = (input, pattern) =>
    new Promise((resolve) => {
      const lines = createInterface({ input }).on('line', (line) => {
        if (!pattern.test(line)) return;
        lines.close();
        input.resume();
        resolve(line);
      });
    });

  try {
    const url = (await lineLike(server.stdout, /^Serving /)).replace('Serving ', '');
    for (const query of QUERIES) {
      const address = new URL(`api/v1/search?q=${encodeURIComponent(query)}`, url);
      const seconds = await medianSeconds(async () => (await fetch(address)).json());
      yield { work: `HTTP search for \`${query}\``, seconds };
    }
    for (const [description, path] of Object.entries(transcripts)) {
      const seconds = await medianSeconds(() => {
        appendMessage(path);
        return lineLike(server.stderr, /^Rebuilt /);
      });
      const work = `From the debounce to the reload, in ${description}`;
      yield { work, seconds: seconds - DEBOUNCE_MS / 1000 };
    }
  } finally {
    server.kill();
    await once(server, 'exit');
  }
}

/**
 * Times the searches of an MCP server.
 * @param {string[]} args Node's arguments, with those of `mcp`.
 * @returns {AsyncGenerator<{ work: string, seconds: number }>}
 */
export async function* timeMcp(args) {
  // The transport passes on few variables unless it is given them.
  const env = /** @type {Record<string, string>} */ (process.env);
  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env }));

  /** @param {string} query */
  async function search(query) {
    const call = { name: 'search', arguments: { query } };
    const result = await client.callTool(call, { timeout: SEARCH_TIMEOUT_MS });
    if (result.isError) throw new Error(`The search failed: ${JSON.stringify(result.content)}`);
  }

  try {
    for (const query of QUERIES) {
      const seconds = await medianSeconds(() => search(query));
      yield { work: `MCP search for \`${query}\``, seconds };
    }
  } finally {
    await client.close();
  }
}
