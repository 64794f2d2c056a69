import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { LIB } from './stamp.js';

// Run as a process of its own, since it changes V8's flags.

const launcher = /** @type {Promise<typeof import('../../src/launcher.ts')>} */ (
  import(pathToFileURL(join(LIB, 'launcher.cjs')).href)
);
const { bytecodePath, compileBundle, load } = await launcher;
const { tuneCompiler } = /** @type {typeof import('../../src/cli/tune-runtime.ts')} */ (load('./tune.bundle.js'));

function writeBytecode() {
  for (const bundle of readdirSync(LIB).filter((name) => name.endsWith('.bundle.js'))) {
    // Otherwise each function is left to be compiled when it is first called.
    setFlagsFromString('--no-lazy');
    const script = compileBundle(bundle);
    setFlagsFromString('--lazy');
    mkdirSync(dirname(bytecodePath(bundle)), { recursive: true });
    writeFileSync(bytecodePath(bundle), script.createCachedData());
  }
}

writeBytecode();
tuneCompiler();
writeBytecode();
