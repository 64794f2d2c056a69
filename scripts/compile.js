import { ensureCompiled } from './compile/stamp.js';

await ensureCompiled();
