import { asObject, asText, type JsonObject } from '../../../base/json.ts';
import { isoTime } from '../../../base/time.ts';
import type { FileBackup } from '../../../model/session.ts';
import { distinctTags } from '../../../model/tags.ts';
import type { Transcript } from '../../../session/entries/transcript.ts';
import { plansOfRecord } from '../records/plans.ts';
import type { ClaudeRecord } from '../records/schema.ts';

/** Records of these types have no facts but those that any record repeats. */
const FACTLESS_TYPES = new Set(['user', 'assistant', 'attachment', 'system', 'progress']);

/** Collects what records say about their session as a whole. They repeat, and the last one wins. */
export class FactCollector {
  readonly #sessionId: string;
  readonly #transcript: Transcript;
  #entrypoint: string | undefined;
  readonly #plans = new Set<string>();
  readonly #titleByLeaf = new Map<string, string>();
  readonly #backups = new Map<string, FileBackup>();

  constructor(sessionId: string, transcript: Transcript) {
    this.#sessionId = sessionId;
    this.#transcript = transcript;
  }

  /** Tells whether the record may have changed what is known. */
  read(record: ClaudeRecord): boolean {
    const knownBefore = this.#repeatedFactCount();
    const { facts } = this.#transcript;
    facts.cwd ??= record.cwd || undefined;
    facts.forkedFrom ??= asText(asObject(record.forkedFrom).sessionId);
    this.#entrypoint ??= asText(record.entrypoint);
    for (const name of plansOfRecord(record)) this.#plans.add(name);
    this.#readByType(record);
    return !FACTLESS_TYPES.has(record.type ?? '') || this.#repeatedFactCount() > knownBefore;
  }

  finish(): void {
    const { facts } = this.#transcript;
    facts.automated = this.#entrypoint?.startsWith('sdk') === true;
    facts.entryTitles = [...this.#titleByLeaf].map(([entryId, title]) => ({ entryId, title }));
    facts.linkedFiles = [...this.#plans].map((name) => `plans/${name}`);
    facts.backups = [...this.#backups.values()];
  }

  /** How many are known of the facts that any record may carry. */
  #repeatedFactCount(): number {
    const { cwd, forkedFrom } = this.#transcript.facts;
    return [cwd, forkedFrom, this.#entrypoint].filter(Boolean).length + this.#plans.size;
  }

  #readByType(record: ClaudeRecord): void {
    const transcript = this.#transcript;
    const { facts } = transcript;
    // A fork may begin with a copy of its origin's titles.
    const isOwn = (record.sessionId ?? this.#sessionId) === this.#sessionId;
    switch (record.type) {
      case 'user':
      case 'assistant':
        transcript.rewoundTo = undefined;
        break;
      case 'last-prompt':
        if (record.rewound === true) transcript.rewoundTo = asText(record.leafUuid) ?? null;
        break;
      case 'custom-title':
        if (isOwn || !facts.customTitle) facts.customTitle = asText(record.customTitle);
        break;
      case 'ai-title':
        if (isOwn || !facts.generatedTitle) facts.generatedTitle = asText(record.aiTitle);
        break;
      case 'tag':
        // A session has one tag at a time, and an empty one takes it off.
        if (isOwn || !facts.tags) facts.tags = distinctTags([asText(record.tag) ?? '']);
        break;
      case 'summary':
        this.#titleByLeaf.set(asText(record.leafUuid) ?? '', asText(record.summary) ?? '');
        break;
      case 'relocated':
        facts.cwd = asText(record.relocatedCwd) ?? facts.cwd;
        break;
      case 'continued-in':
        facts.continuedIn = asText(record.continuedInSessionId);
        break;
      case 'file-history-snapshot':
        this.#addSnapshot(record);
        break;
      case 'file-history-delta':
        this.#addBackup(asText(record.trackingPath) ?? '', asObject(record.backup), record);
        break;
    }
  }

  #addSnapshot(record: ClaudeRecord): void {
    const tracked = asObject(asObject(record.snapshot).trackedFileBackups);
    for (const [path, backup] of Object.entries(tracked)) {
      this.#addBackup(path, asObject(backup), record);
    }
  }

  #addBackup(path: string, backup: JsonObject, record: ClaudeRecord): void {
    const { version } = backup;
    const key = `${String(version)} ${path}`;
    if (typeof version !== 'number' || this.#backups.has(key)) return;
    this.#backups.set(key, {
      path,
      version,
      name: asText(backup.backupFileName),
      messageId: asText(record.messageId),
      timestamp: isoTime(backup.backupTime),
    });
  }
}
