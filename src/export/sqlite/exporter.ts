import { mkdirSync, mkdtempSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { erase } from '../../base/erase.ts';
import { ExitCode, UserError } from '../../base/errors.ts';
import { readChunks } from '../../base/read-chunks.ts';
import { dataPaths } from '../../config/locations.ts';
import type { Exporter } from '../exporter.ts';
import { writeDatabase } from './write-database.ts';

export const sqliteExporter: Exporter = {
  extension: 'sqlite',
  joinsSessions: true,
  update: writeDatabase,
  async *write(sessions, options) {
    const { cache } = dataPaths(options.catalog.settings.data_dir);
    mkdirSync(cache, { recursive: true, mode: 0o700 });
    const folder = mkdtempSync(join(cache, 'export-'));
    const path = join(folder, 'export.sqlite');
    try {
      await writeDatabase(path, sessions, options);
      let unread = statSync(path).size;
      for await (const chunk of readChunks(path)) {
        unread -= chunk.length;
        yield chunk;
      }
      if (unread > 0) {
        throw new UserError('The cache was emptied while the export was read from it.', {
          hint: 'Run the command again.',
          exitCode: ExitCode.Export,
        });
      }
    } finally {
      erase(folder);
    }
  },
};
