import { shortHash } from '../../base/hash.ts';
import { wallClock, zoneKey } from '../../base/time.ts';
import type { Note } from '../../model/note.ts';
import type { Indexable } from '../../search/index-format.ts';
import { sessionRecords } from '../../search/records.ts';
import type { OpenSite } from './open-site.ts';

function noteText({ title, thesis, blocks, references }: Note): string {
  const written = blocks.flatMap((block) => (block.kind === 'markdown' ? block.text : []));
  return [title, thesis, ...written, ...references.map(({ file }) => file)]
    .filter(Boolean)
    .join('\n');
}

/** Everything that the site's search covers. */
export function indexablesOf({ catalog, coverage, notes, open }: OpenSite): Indexable[] {
  if (coverage === 'none') return [];
  const zone = zoneKey(catalog.settings.time_zone);
  const clock = wallClock(catalog.settings.time_zone);
  const dayOf = (time: string): string => clock(time).slice(0, 10);
  // The oldest come first, so that sessions which are still growing share the last shard.
  const sessions = catalog.sessions
    .toReversed()
    .map(({ id, fingerprint, project: { slug: project } }) => ({
      key: id,
      fingerprint: shortHash(fingerprint, project, coverage, zone),
      records: () => sessionRecords(open(id), { coverage, project, dayOf }),
    }));
  const noteRecords = notes.map((note) => ({
    url: note.url,
    text: noteText(note),
    facets: {
      role: 'note',
      title: note.title,
      project: note.project?.slug,
      day: note.created && dayOf(note.created),
    },
    unsettled: true,
  }));
  const notesFingerprint = shortHash(JSON.stringify(noteRecords));
  return [
    ...sessions,
    { key: '/notes', fingerprint: notesFingerprint, records: () => noteRecords },
  ];
}
