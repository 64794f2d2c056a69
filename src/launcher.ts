import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { cachedDataVersionTag } from 'node:v8';
import { Script } from 'node:vm';
import { packagePaths } from './package-paths.ts';

// Runs the bundles in lib/ from bytecode that was compiled with them. Parsing their source would take a third of a
// quick command's time, and Node 20 has no such cache of its own. This module is loaded by Node itself.

type Bundle = (exports: unknown, require: typeof load, module: object, filename: string) => void;

const LIB = packagePaths.bundles;
const requireOther = createRequire(import.meta.url);
const modules = new Map<string, { exports: object }>();

/** Bytecode fits one version of V8, with one set of flags. */
export function bytecodePath(bundle: string): string {
  return join(LIB, 'bytecode', String(cachedDataVersionTag()), basename(bundle, '.js'));
}

export function readBytecode(bundle: string): Buffer | undefined {
  const path = bytecodePath(bundle);
  // It has none of the counters that measure coverage.
  return existsSync(path) && !process.env.NODE_V8_COVERAGE ? readFileSync(path) : undefined;
}

/** Gives a script whose value is the bundle's function. */
export function compileBundle(bundle: string, cachedData?: Buffer): Script {
  const filename = join(LIB, bundle);
  return new Script(readFileSync(filename, 'utf8'), { filename, cachedData });
}

/** `require`, as the bundles know it. Without bytecode that fits, a bundle is compiled from its source. */
export function load(name: string): unknown {
  if (!name.endsWith('.bundle.js')) return requireOther(name);
  let module = modules.get(name);
  if (!module) {
    modules.set(name, (module = { exports: {} }));
    const script = compileBundle(name, readBytecode(name));
    (script.runInThisContext() as Bundle)(module.exports, load, module, join(LIB, name));
    // The bundler makes each export a getter, which every call into this bundle would have to run.
    module.exports = { ...module.exports };
  }
  return module.exports;
}

/** `import()`, which code that runs from bytecode cannot use itself. */
export function importModule(specifier: string): Promise<unknown> {
  return import(specifier);
}
