import { ensureCompiled } from './compile/stamp.js';

await ensureCompiled();
process.argv.splice(2, 0, 'build', '--out', 'dist');
await import(new URL('../lib/cli.cjs', import.meta.url).href);
