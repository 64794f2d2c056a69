import { sumOf } from '../../base/collections.ts';
import { formatChanges, plural } from '../../base/format.ts';
import { codeSpan, inlineText } from '../../base/markdown-text.ts';
import { commitSubject } from '../../model/commit.ts';
import { shortId } from '../../model/ids.ts';
import type { ProjectReport, Report, ReportSession } from '../../model/report.ts';
import { isWebUrl } from '../markup/links.ts';
import {
  ASKED_EARLIER,
  figuresOf,
  minorSessionsLine,
  NOTHING_DONE,
  repeatsTitle,
  splitSessions,
  timeAndCost,
} from './report-words.ts';

export interface MarkdownOptions {
  /** Lists every request, session and file. */
  all?: boolean;
  /** The site's address, ending in a slash. With it, every line links to its turn. */
  links?: string;
}

const MAIN_FILES = 5;

function link(text: string, address: string): string {
  const safe = address.replace(/[<>\s\\]/g, encodeURIComponent).replace(/[()]/g, '\\$&');
  return `[${text}](${safe})`;
}

/** Text that begins "1." or "#" would otherwise make a list or a heading of its item. */
function itemText(text: string): string {
  return inlineText(text).replace(/(?<=^\d+)[.)]|^[#+-]/, '\\$&');
}

function toTurn(text: string, url: string, { links }: MarkdownOptions): string {
  return links === undefined ? text : link(text, links + url);
}

function sessionLines(session: ReportSession, options: MarkdownOptions): string[] {
  const shown = session.requests.filter(({ isMain }) => isMain || options.all);
  const [first] = shown;
  // The first request stands in for a title that was made from it.
  const isTitleAsked = repeatsTitle(session, first?.asked);
  const title = isTitleAsked ? (first?.asked ?? '') : session.title;
  const facts = [toTurn(shortId(session.id), session.url, options), ...timeAndCost(session)];
  const lines = [`- **${inlineText(title)}** (${facts.join(' · ')})`];

  for (const request of shown) {
    const isInTitle = isTitleAsked && request === first;
    if (isInTitle && !request.outcome) continue;
    const asked = isInTitle ? '' : (request.asked ?? ASKED_EARLIER);
    const words = request.outcome ? `${asked} → ${request.outcome.text}`.trim() : asked;
    lines.push(`  - ${itemText(words)} (${toTurn(`turn ${request.turn}`, request.url, options)})`);
  }
  const omitted = session.requests.length - shown.length;
  if (omitted > 0) lines.push(`  - and ${plural(omitted, 'smaller request')}`);
  return lines;
}

function commitLines({ commits }: ProjectReport, options: MarkdownOptions): string[] {
  return commits.map((commit) => {
    const hash = commit.hash === '' ? '' : `${codeSpan(commit.hash.slice(0, 7))} `;
    const subject = itemText(commitSubject(commit));
    const caveat = commit.evidence === 'log' ? ' (dated during a session)' : '';
    return `- ${hash}${toTurn(subject, commit.url, options)}${caveat}`;
  });
}

function pullRequestLines({ pullRequests }: ProjectReport, options: MarkdownOptions): string[] {
  return pullRequests.map(({ name, title = '', url, forgeUrl }) => {
    const text = inlineText(name);
    const linked = isWebUrl(forgeUrl) ? link(text, forgeUrl) : toTurn(text, url, options);
    return `- ${linked} ${inlineText(title)}`.trim();
  });
}

function filesLine({ files }: ProjectReport, options: MarkdownOptions): string {
  const added = sumOf(files, (file) => file.added);
  const removed = sumOf(files, (file) => file.removed);
  const shown = options.all ? files : files.slice(0, MAIN_FILES);
  const names = shown.map(({ path, url }) => toTurn(codeSpan(path), url, options)).join(', ');
  const more = files.length > shown.length ? ` and ${files.length - shown.length} more` : '';
  const changes = formatChanges({ added, removed });
  return `${plural(files.length, 'file')} changed (${changes}): ${names}${more}`;
}

function projectBlocks(project: ProjectReport, options: MarkdownOptions): string[] {
  const { told, counted } = splitSessions(project);
  const sessions = options.all ? project.sessions : told;
  const work = sessions.flatMap((session) => sessionLines(session, options));
  if (!options.all && counted.length > 0) work.push(`- ${minorSessionsLine(counted)}`);
  const blocks = [`## ${inlineText(project.name)}`, figuresOf(project), work.join('\n')];

  if (project.commits.length > 0) blocks.push('Commits:', commitLines(project, options).join('\n'));
  if (project.pullRequests.length > 0) {
    blocks.push('Pull requests:', pullRequestLines(project, options).join('\n'));
  }
  if (project.files.length > 0) blocks.push(filesLine(project, options));
  return blocks;
}

/** A report that is short enough to paste into a stand-up. */
export function reportMarkdown(report: Report, options: MarkdownOptions = {}): string {
  const blocks = [`# ${report.title}`];
  if (report.projects.length === 0) blocks.push(NOTHING_DONE);
  // One project's figures are mostly the whole report's.
  const figures = figuresOf(report);
  if (![...report.projects.map(figuresOf), ''].includes(figures)) blocks.push(figures);
  blocks.push(...report.projects.flatMap((project) => projectBlocks(project, options)));
  return blocks.join('\n\n');
}
