import { asObject, asText, type JsonObject } from '../../../base/json.ts';
import { isoTime } from '../../../base/time.ts';
import type { FileBackup, Session } from '../../../model/session.ts';
import type { Line } from '../records/schema.ts';

type Facts = Omit<Session, 'id' | 'threads' | 'responses'>;

/** Collects what a session's lines say about the session as a whole. Such lines repeat, and the last one wins. */
export class SessionFacts {
  /** Where the conversation stands after a rewind that nothing has followed yet. Null means at its very start. */
  rewoundTo: string | null | undefined;
  readonly #id: string;
  readonly #facts: Partial<Facts> = {};
  readonly #slugs = new Set<string>();
  readonly #leafTitles = new Map<string, string>();
  readonly #backups = new Map<string, FileBackup>();

  constructor(id: string) {
    this.#id = id;
  }

  read(line: Line): void {
    const facts = this.#facts;
    facts.cwd ??= line.cwd || undefined;
    facts.entrypoint ??= asText(line.entrypoint);
    facts.forkedFrom ??= asText(asObject(line.forkedFrom).sessionId);
    if (typeof line.slug === 'string') this.#slugs.add(line.slug);
    if (line.type === 'user' || line.type === 'assistant') this.rewoundTo = undefined;

    // A fork may begin with a copy of its origin's titles.
    const isOwn = (line.sessionId ?? this.#id) === this.#id;
    switch (line.type) {
      case 'custom-title':
        if (isOwn || !facts.customTitle) facts.customTitle = asText(line.customTitle);
        break;
      case 'ai-title':
        if (isOwn || !facts.generatedTitle) facts.generatedTitle = asText(line.aiTitle);
        break;
      case 'summary':
        this.#leafTitles.set(asText(line.leafUuid) ?? '', asText(line.summary) ?? '');
        break;
      case 'relocated':
        facts.cwd = asText(line.relocatedCwd) ?? facts.cwd;
        break;
      case 'continued-in':
        facts.continuedIn = asText(line.continuedInSessionId);
        break;
      case 'last-prompt':
        if (line.rewound === true) this.rewoundTo = asText(line.leafUuid) ?? null;
        break;
      case 'file-history-snapshot':
        for (const [path, backup] of Object.entries(
          asObject(asObject(line.snapshot).trackedFileBackups),
        )) {
          this.#addBackup(path, asObject(backup), line);
        }
        break;
      case 'file-history-delta':
        this.#addBackup(asText(line.trackingPath) ?? '', asObject(line.backup), line);
        break;
    }
  }

  get value(): Facts {
    const leafTitles = [...this.#leafTitles].map(([leafUuid, title]) => ({ leafUuid, title }));
    return {
      ...this.#facts,
      leafTitles,
      slugs: [...this.#slugs],
      backups: [...this.#backups.values()],
    };
  }

  #addBackup(path: string, { version, backupFileName, backupTime }: JsonObject, line: Line): void {
    const key = `${String(version)} ${path}`;
    if (typeof version !== 'number' || this.#backups.has(key)) return;
    const [name, messageId] = [asText(backupFileName), asText(line.messageId)];
    this.#backups.set(key, { path, version, name, messageId, timestamp: isoTime(backupTime) });
  }
}
