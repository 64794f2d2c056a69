import { filesByAgent } from '../../agents/choose.ts';
import { compareText, ensure } from '../../base/collections.ts';
import { errorCode } from '../../base/errors.ts';
import { filesOf, latestBytes, type SessionInput } from '../../model/input.ts';
import { redactValue } from '../../redact/walk.ts';
import type { Catalog } from '../catalog.ts';

/** Something in a format that Scrollback does not know. The archive keeps it all the same. */
export interface Drift {
  what: string;
  /** Of the agent. */
  version: string;
  /** Where it was first seen. */
  path: string;
  line: number;
  count: number;
}

type Sighting = Omit<Drift, 'count' | 'version'> & { version?: string };

async function* unknownFields(session: SessionInput): AsyncGenerator<Sighting> {
  const newest = session.files.map((file) => ({ ...file, generations: [latestBytes(file)] }));
  for (const [agent, files] of await filesByAgent({ ...session, files: newest })) {
    for (const file of filesOf({ ...session, files }, 'transcript', 'agent')) {
      for await (const field of agent.unknownFields?.(latestBytes(file), file.path) ?? []) {
        yield { ...field, path: file.path };
      }
    }
  }
}

/** The unknown records and fields of all sessions, counted by the version that wrote them. */
export async function findDrift(catalog: Catalog): Promise<Drift[]> {
  const drifts = new Map<string, Drift>();
  const count = ({ what, version = 'unknown', path, line }: Sighting): void => {
    const first = { what, version, path, line, count: 0 };
    ensure(drifts, `${version} ${what}`, () => first).count += 1;
  };

  for (const record of catalog.report().oddRecords) {
    if (record.kind === 'unknown') count({ ...record, what: record.reason });
  }
  for (const session of catalog.input.sessions) {
    try {
      for await (const sighting of unknownFields(session)) count(sighting);
    } catch (error) {
      // A file that cannot be read is among the catalog's notices already.
      if (!errorCode(error)) throw error;
    }
  }
  return redactValue([...drifts.values()], catalog.policy).sort(
    (a, b) => compareText(a.version, b.version) || compareText(a.what, b.what),
  );
}
