import type { CommandDefinition } from '../common/options.ts';
import { adviceCommand } from './advice.ts';
import { blameCommand } from './blame.ts';
import { buildCommand } from './build.ts';
import { captureCommand } from './capture.ts';
import { checkpointCommand } from './checkpoint.ts';
import { commitsCommand } from './commits.ts';
import { completionsCommand } from './completions.ts';
import { configCommand } from './config.ts';
import { diffCommand } from './diff.ts';
import { exportCommand } from './export.ts';
import { failuresCommand } from './failures.ts';
import { filesCommand } from './files.ts';
import { forgetCommand } from './forget.ts';
import { infoCommand } from './info.ts';
import { listCommand } from './list.ts';
import { markCommand } from './mark.ts';
import { mcpCommand } from './mcp.ts';
import { notesCommand } from './notes.ts';
import { openCommand } from './open.ts';
import { publishCommand } from './publish.ts';
import { reportCommand } from './report.ts';
import { restoreCommand } from './restore.ts';
import { searchCommand } from './search.ts';
import { serveCommand } from './serve.ts';
import { setupCommand } from './setup.ts';
import { showCommand } from './show.ts';
import { snapshotsCommand } from './snapshots.ts';
import { statsCommand } from './stats.ts';
import { statusCommand } from './status.ts';
import { tuiCommand } from './tui.ts';
import { validateCommand } from './validate.ts';
import { watchCommand } from './watch.ts';

/** By the heading under which `--help` lists them. */
export const COMMANDS: Record<string, CommandDefinition[]> = {
  'Start here': [openCommand, setupCommand, statusCommand, listCommand, searchCommand],
  'The site': [buildCommand, serveCommand, publishCommand],
  Reading: [
    infoCommand,
    showCommand,
    exportCommand,
    diffCommand,
    watchCommand,
    tuiCommand,
    mcpCommand,
  ],
  Learning: [
    reportCommand,
    statsCommand,
    failuresCommand,
    adviceCommand,
    filesCommand,
    blameCommand,
    commitsCommand,
    snapshotsCommand,
    checkpointCommand,
    notesCommand,
    markCommand,
  ],
  'The archive': [captureCommand, forgetCommand, restoreCommand, validateCommand],
  'Setting up': [configCommand, completionsCommand],
};
