import { createHash } from 'node:crypto';
import { groupBy, sumOf, uniqueBy } from '../../base/collections.ts';
import { formatNumber, plural } from '../../base/format.ts';
import { oneLine, shorten, wellFormed } from '../../base/text.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { sessionFolder } from '../../session/site-urls.ts';
import {
  escapeHtml,
  html,
  renderText,
  type SafeHtml,
  trusted,
} from '../../site/markup/safe-html.ts';
import type { AuditLine } from '../audit.ts';
import { IMAGE } from '../suspects.ts';
import { SCRIPT, STYLES } from './page-code.ts';
import { type Remedy, tomlString } from './remedies.ts';
import type { Occurrence, Question, Section } from './sections.ts';

/** The folder beside the page that holds the site. */
export const PREVIEW = 'preview';

export interface Review {
  catalog: Catalog;
  sections: Section[];
  removed: AuditLine[];
  hasFailed: boolean;
}

interface Destination {
  place: string;
  source?: string;
  /** What the page should unfold and highlight. */
  find?: string;
}

type Link = (destination: Destination) => SafeHtml;

const OPEN_QUESTIONS = 5;
const MAX_EXAMPLES = 30;
const MAX_REMOVED_PLACES = 3;
const MAX_VALUE_LENGTH = 200;

function folderOf(place: string): string {
  const [folder = ''] = /^[^#]*\//.exec(place) ?? [];
  return folder;
}

function previewUrl({ place, find }: Destination): string {
  if (!find) return `${PREVIEW}/${place}`;
  const sought = encodeURIComponent(wellFormed(find.slice(0, MAX_VALUE_LENGTH)));
  return `${PREVIEW}/${place.replace(/#|$/, `?find=${sought}$&`)}`;
}

/** A link to a message is named after its session. */
function previewLinks({ sessions }: Catalog): Link {
  const titles = new Map(sessions.map(({ id, title }) => [sessionFolder(id), oneLine(title, 70)]));
  return (destination) => {
    const { place, source } = destination;
    const name = renderText(source ?? titles.get(folderOf(place)) ?? place);
    return html`<a href="${escapeHtml(previewUrl(destination))}">${name}</a>`;
  };
}

function folded(summary: string, pieces: readonly SafeHtml[]): SafeHtml | false {
  if (pieces.length === 0) return false;
  return html`<details><summary>${renderText(summary)}</summary>${pieces}</details>`;
}

function occurrenceHtml(occurrence: Occurrence, link: Link): SafeHtml {
  const { excerpt, place, source, rendered = excerpt.match } = occurrence;
  const find = rendered === IMAGE ? undefined : rendered;
  const before = renderText(excerpt.before);
  const match = renderText(shorten(excerpt.match, MAX_VALUE_LENGTH)) || escapeHtml('[image]');
  const after = renderText(excerpt.after);
  const quote = html`<blockquote>${before}<mark>${match}</mark>${after}</blockquote>`;
  return html`<figure>${quote}<figcaption>${link({ place, source, find })}</figcaption></figure>`;
}

/** For the script that combines them. */
function entriesAttribute(remedies: readonly Remedy[]): SafeHtml {
  const entries = remedies.map(({ list, entry }) => [list, tomlString(entry)]);
  return html`data-entries="${escapeHtml(JSON.stringify(entries))}"`;
}

function choiceHtml(name: string, remedies: readonly Remedy[]): SafeHtml {
  const lines = [...groupBy(remedies, ({ list }) => list)].map(([list, own]) => {
    const entries = own.map(({ entry }) => tomlString(entry));
    return `${list} = [${entries.join(', ')}]`;
  });
  const box = html`<input type="checkbox" ${entriesAttribute(remedies)}>`;
  const config = html`<pre>${escapeHtml(lines.join('\n'))}</pre>`;
  return html`<label>${box}<span>${escapeHtml(name)}</span>${config}</label>`;
}

/** Each distinct match comes before any repeat, so that a folder shows its different paths. */
function examplesOf(occurrences: readonly Occurrence[]): Occurrence[] {
  const distinct = uniqueBy(occurrences, ({ excerpt }) => excerpt.match);
  return uniqueBy([...distinct, ...occurrences], (one) => one.place + one.excerpt.match);
}

function questionHtml({ value, label, occurrences, remedies }: Question, link: Link): SafeHtml {
  const examples = examplesOf(occurrences);
  const shown = value ? examples.slice(0, MAX_EXAMPLES) : examples;
  const [first, ...others] = shown.map((one) => occurrenceHtml(one, link));
  const more = plural(examples.length - 1, 'more place');
  const summary = shown.length < examples.length ? `${others.length} of ${more}` : more;

  const name = html`<code>${renderText(shorten(value || 'Images', MAX_VALUE_LENGTH))}</code>`;
  const facts = [label, plural(occurrences.length, 'time')].filter(Boolean).join(', ');
  const heading = html`<h3>${name} <small>${renderText(facts)}</small></h3>`;
  const byChoice = groupBy(remedies, ({ list }) => (list === 'allow' ? 'Allow' : 'Remove'));
  const choices = [...byChoice].map(([choice, own]) => choiceHtml(choice, own));
  return html`<article>${heading}${first}${folded(summary, others)}${choices}</article>`;
}

function sectionHtml({ kind, title, advice, questions }: Section, link: Link): SafeHtml {
  const articles = questions.map((question) => questionHtml(question, link));
  const rest = articles.splice(OPEN_QUESTIONS);
  return html`<section id="${escapeHtml(kind)}">
<h2>${renderText(title)} <small>${questions.length}</small></h2>
<p class="muted">${renderText(advice)}</p>
${articles}${folded(`${formatNumber(rest.length)} more`, rest)}
</section>`;
}

function configHtml({ policy }: Catalog): SafeHtml {
  const lists = ['words', 'patterns', 'allow'] as const;
  const present = lists.flatMap((list) => policy[list].map((entry) => ({ list, entry })));
  return html`<section id="config">
<h2>Your config</h2>
<p class="muted">This gathers what you ticked, and the entries that you already have. Put it in your
own config file, in place of any <code>[redact]</code> table there, and run the command again.
<code>scrollback config path</code> says where that file is.
A project’s <code>.scrollback.toml</code> cannot allow values.</p>
<noscript><p>Without JavaScript, join the entries by hand:
each key may be written only once.</p></noscript>
<pre id="combined" ${entriesAttribute(present)}>[redact]</pre>
<button id="copy" disabled>Copy</button>
</section>`;
}

function removedHtml(removed: readonly AuditLine[], link: Link): SafeHtml {
  const rows = removed.map(({ kind, count, places }) => {
    const onePerSession = uniqueBy(places, folderOf);
    const links = onePerSession.slice(0, MAX_REMOVED_PLACES).map((place) => link({ place }));
    const unlisted = places.length - links.length;
    const more = unlisted > 0 && renderText(`and ${plural(unlisted, 'more place')}`);
    const times = renderText(formatNumber(count));
    return html`<tr><th scope="row">${renderText(kind)}</th><td>${times}</td>
<td class="muted">${links}${more}</td></tr>`;
  });
  const table = html`<table><tr><th>Kind</th><th>Times</th><th>Where</th></tr>${rows}</table>`;
  const body = rows.length > 0 ? table : html`<p class="muted">Nothing was removed.</p>`;
  return html`<section id="removed"><h2>Already removed</h2>${body}</section>`;
}

function verdictHtml({ sections, hasFailed }: Review): SafeHtml {
  if (hasFailed) {
    return html`<p class="failed"><strong>The last scan failed,
so no site was written.</strong></p>`;
  }
  const count = sumOf(sections, ({ questions }) => questions.length);
  if (count === 0) {
    return html`<p>Nothing doubtful was found. Rules miss things, so read the preview.</p>`;
  }
  return html`<p><strong>The site holds ${renderText(plural(count, 'doubtful value'))}.</strong>
Tick what to remove or allow, and then copy <a href="#config">your config</a>.</p>`;
}

export function reviewPage(review: Review): string {
  const { catalog, sections, removed } = review;
  const link = previewLinks(catalog);
  const scriptHash = createHash('sha256').update(SCRIPT).digest('base64');
  const policy = `default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${scriptHash}'`;
  const sessions = plural(catalog.sessions.length, 'session');
  const projects = plural(catalog.projects.length, 'project');
  const contents = sections.map(
    ({ kind, title, questions }) =>
      html`<a href="#${escapeHtml(kind)}">
${renderText(title)}<small>${questions.length}</small></a>`,
  );
  const script = html`<script>${trusted(SCRIPT)}</script>`;
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${escapeHtml(policy)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Review · Scrollback</title>
<style>${trusted(STYLES)}</style>
</head>
<body>
<main>
<h1>Review before you publish</h1>
<p class="muted">${renderText(`${sessions} in ${projects}.`)}
This page is private, and is no part of the site.
<a href="${escapeHtml(PREVIEW)}/index.html">Open the preview</a></p>
${verdictHtml(review)}
<nav aria-label="Contents">${contents}<a href="#removed">Already removed</a></nav>
${sections.map((section) => sectionHtml(section, link))}
${sections.length > 0 && configHtml(catalog)}
${removedHtml(removed, link)}
</main>
${sections.length > 0 && script}
</body>
</html>
`;
}
