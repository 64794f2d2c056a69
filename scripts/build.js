import { ensureCompiled } from './compile/stamp.js';

await ensureCompiled();
process.argv.splice(2, 0, 'build', '--out', 'dist');
await import(new URL('../lib/cli.js', import.meta.url).href);
