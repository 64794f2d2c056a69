import { languageOfPath } from '../../base/languages.ts';
import { previewOf } from '../../base/without-markdown.ts';
import { type BlamedLine, blameRuns, blameVersion } from '../../catalog/queries/blame.ts';
import { changesAfter, type FileHistory, lastKnown } from '../../catalog/queries/file-history.ts';
import type { BlameRunView, BlameView } from '../content/file-page.ts';
import { renderCode } from '../markup/code.ts';
import { NEVER_FOLDED } from '../markup/fold.ts';
import type { Site } from './site.ts';

/** With more lines than this, the page would be slow to open. The command has no limit. */
const MAX_LINES = 4000;
const MAX_LENGTH = 300_000;
const WORDS_LENGTH = 200;

function runView(run: readonly BlamedLine[], language: string | undefined): BlameRunView {
  const { line: startLine, origin } = run[0] ?? {};
  const text = run.map((line) => `${line.text}\n`).join('');
  const code = renderCode(text, { language, startLine, fold: NEVER_FOLDED });
  if (!origin) return { code };
  const { title, turn, url, timestamp, prompt, remark } = origin;
  return {
    code,
    origin: {
      link: { text: turn === undefined ? title : `Turn ${turn} of ${title}`, url },
      timestamp,
      prompt: previewOf(prompt, WORDS_LENGTH),
      remark: previewOf(remark, WORDS_LENGTH),
    },
  };
}

/** Where each line of a file's last known content came from. */
export function blameView(
  { catalog }: Site,
  path: string,
  history: FileHistory,
): BlameView | undefined {
  const version = lastKnown(history.versions);
  if (!version?.text) return undefined;
  const { text, number } = version;
  const lines = blameVersion(catalog, history, version);
  const fits = lines.length <= MAX_LINES && text.length <= MAX_LENGTH;
  return {
    version: number,
    timestamp: version.timestamp,
    isDerived: version.source === 'derived',
    laterChanges: changesAfter(history, version),
    lineCount: lines.length,
    placedCount: lines.filter(({ origin }) => origin).length,
    runs: fits ? blameRuns(lines).map((run) => runView(run, languageOfPath(path))) : [],
  };
}
