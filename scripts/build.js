import { ensureCompiled } from './compile/stamp.js';

// `npm run build -- FLAGS` runs `scrollback build --out dist FLAGS`.

await ensureCompiled();
process.argv.splice(2, 0, 'build', '--out', 'dist');
await import(new URL('../lib/cli.js', import.meta.url).href);
