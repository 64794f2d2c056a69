import { get } from 'node:http';
import { expect, test } from 'vitest';
import { describeInChromium } from '../support/browser.ts';
import { scrollback, startCommand } from '../support/cli.ts';
import { scratch, writeTree } from '../support/files.ts';
import { claudeDir, transcript } from '../support/transcript.ts';

async function serve(...flags) {
  const server = startCommand(['serve', '--port', '0', '--data-dir', scratch(), ...flags]);
  const [url] = await server.until(/http:\S+/);
  return url;
}

test('the API filters, pages and explains its errors', async () => {
  const url = await serve('--sample');
  const api = async (path, options) => {
    const response = await fetch(`${url}api/v1/${path}`, options);
    return response.json();
  };
  const { projects } = await api('projects');
  const answers = {
    'conversations?limit=2&offset=1': {
      total: 14,
      conversations: [{ id: expect.stringMatching(/^bb95/) }, {}],
    },
    'conversations?has_errors=true&since=2026-06-09': { total: 2 },
    [`conversations?project_id=${projects[0].id}&has_errors=false`]: { total: 1 },
    [`projects/${projects[1].id}/conversations`]: { total: 5 },
    'conversations/bb95': {
      subagents: [{ type: 'Explore' }],
      entries: expect.any(Array),
      artifacts: expect.any(Array),
    },
    'conversations/bb95/entries?role=thinking': { total: 1 },
    'conversations/bb95/artifacts?type=code_block': { artifacts: [{ language: 'ts' }] },
    'conversations/bb95/artifacts?type=tool_result&tool_name=Edit&outcome=error': {
      artifacts: [{ errorType: 'no-match' }],
    },
    'artifacts/search?q=pg_hba': {
      artifacts: [{ type: 'tool_result', conversationTitle: 'Deploy cannot reach the database' }],
    },
    'config-snapshots?file_type=claude_md': {
      snapshots: [{ metadata: { sectionHeaders: ['Habits'] } }],
    },
    stats: { conversations: { total: 14 } },
    'conversations/zzz': { error: { status: 404 } },
    'conversations?limt=1': { error: { status: 400, hint: expect.stringContaining('limit') } },
    nothing: { error: { status: 404 } },
  };
  for (const [path, expected] of Object.entries(answers)) {
    expect(await api(path), path).toMatchObject(expected);
  }
  const { efficiency, ...stats } = await api('stats');
  expect(stats).toEqual(await api('stats.json'));
  expect(efficiency.all.sessions).toBe(stats.conversations.total);
  expect(await api('stats', { method: 'POST' })).toMatchObject({ error: { status: 405 } });

  const renamed = await new Promise((resolve) =>
    get(url, { headers: { host: 'rebound.example' } }, resolve),
  );
  renamed.resume();
  expect(renamed.statusCode).toBe(403);
  expect(await fetch(url)).toMatchObject({ status: 200 });

  const takenPort = new URL(url).port;
  const second = await scrollback(['serve', '--sample', '--index', 'none', '--port', takenPort]);
  expect(second.code).toBe(74);
});

test('the API and the library search what was said, and agree', async () => {
  const reef = transcript('reef').prompt('Chart the reef').reply('The soundings are charted.');
  const hull = transcript('hull', { cwd: '/home/dev/yard' }).prompt('Scrape the hull');
  const source = claudeDir(reef, hull);
  const url = await serve('--source', source, '--index', 'none');
  const search = async (query) => (await fetch(`${url}api/v1/search?${query}`)).json();

  // The server does not watch, and still has a turn that was added after it started.
  writeTree(hull.prompt('Take a sounding').files(), source);
  const found = await search('q=soundinsg&project_id=yard');
  expect(found).toMatchObject({
    hits: [{ sessionId: hull.id, turn: 2, role: 'user', excerpt: 'Take a sounding' }],
    hasMore: false,
    corrections: [{ typed: 'soundinsg' }],
    offset: 0,
    limit: 20,
  });
  const answers = {
    'q=sounding&limit=1': { hits: [{}], hasMore: true },
    'q=sounding&limit=1&offset=1': { hits: [{}], hasMore: false },
    'q=sounding&role=assistant&sort=date': { hits: [{ sessionId: reef.id }] },
    [`q=sounding&conversation_id=${reef.id}`]: { hits: [{ sessionId: reef.id }] },
    'q=xylophone': { hits: [], absent: ['xylophone'] },
    'q=': { error: { status: 400 } },
    'q=reef&starred=false': { error: { status: 400 } },
    'q=reef&project_id=nowhere': { error: { status: 404 } },
  };
  for (const [query, expected] of Object.entries(answers)) {
    expect(await search(query), query).toMatchObject(expected);
  }

  const { openArchive } = await import('../../lib/index.js');
  const archive = await openArchive({ sources: [source], dataDir: scratch() });
  const { offset: _offset, limit: _limit, ...result } = found;
  expect(await archive.search('soundinsg', { project: 'yard' })).toEqual(result);
  await expect(archive.search('reef', { projct: 'yard' })).rejects.toThrow('projct');
  archive.close();
});

describeInChromium('serve --watch', (open) => {
  test('an open page grows in place, keeps its folds, and is marked active', async () => {
    const session = transcript('live', { start: new Date(Date.now() + 600_000).toISOString() })
      .prompt('Begin')
      .call('Bash', { command: 'ls' }, 'a');
    const source = claudeDir(session);
    const url = await serve('--source', source, '--watch', '--debounce', '50');
    const { page, problems } = await open();
    await Promise.all([
      page.waitForResponse(/events/),
      page.goto(`${url}sessions/${session.id}/index.html`),
    ]);
    await page.click('.work > summary');
    await page.evaluate('window.stayed = true');
    writeTree(session.reply('A fresh reply').files(), source);
    await page.waitForSelector('.reply:has-text("A fresh reply")');
    expect(await page.evaluate('window.stayed')).toBe(true);
    expect(await page.isVisible('.call')).toBe(true);
    expect(await page.isVisible('h1.active')).toBe(true);
    expect(problems).toEqual([]);
  });
});
