import { resolveUserPath } from '../../config/locations.ts';
import type { Agent } from '../agent.ts';
import { commonConfig } from '../shared/config.ts';
import { commonProjects } from '../shared/projects.ts';
import { HOME_FILES, INSTRUCTION_NAMES, isHome, LOOSE_FILES, PROJECT_FILES } from './files.ts';
import { toolkit } from './tools/toolkit.ts';

const EVENT = /^\{[^{\n]*"type": ?"(?:session\.(?:start|resume)|(?:user|assistant)\.message)"/m;

export const copilot: Agent = {
  id: 'copilot',
  speaker: 'Copilot',
  formats: "GitHub Copilot CLI's sessions",
  terms: {
    program: 'GitHub Copilot CLI',
    speaker: 'Copilot',
    home: 'Copilot directory',
    instructionsFile: '.github/copilot-instructions.md',
    shellTool: 'Shell',
    readTool: 'Read',
    editTools: 'Edit or Write',
  },

  home: {
    locations: ({ env, cwd, home }) => [
      resolveUserPath(env.COPILOT_HOME || '~/.copilot', cwd, home),
    ],
    isHome,
    files: HOME_FILES,
    linkedFolders: ['session-state'],
    secretFiles: ['mcp-oauth-config/*', 'mcp-secrets/*'],
    secretsInHome: ['config.json'],
  },
  looseFiles: LOOSE_FILES,
  projectFiles: PROJECT_FILES,
  projects: commonProjects(INSTRUCTION_NAMES, ['cwd', 'path']),

  recognises: (head) => EVENT.test(head),
  async identify(file) {
    const { identify } = await import('./transcript/identify.ts');
    return identify(file);
  },
  async read(session, transcript) {
    const { readEvents } = await import('./transcript/read.ts');
    await readEvents(session, transcript);
  },
  config: commonConfig({ homePrefix: '~/.copilot/', instructionNames: INSTRUCTION_NAMES }),
  async *recordDetails(bytes, path) {
    const { recordDetails } = await import('./transcript/details.ts');
    yield* recordDetails(bytes, path);
  },

  toolkit,
  resume: (id) => `copilot --resume=${id}`,
};
