import { rmSync, writeFileSync } from 'node:fs';
import { writeSample } from '../sample/write.js';
import { compileBrowser, writeDeclarations } from './bundles.js';
import { compileCommand } from './command.js';
import { compileLanguages } from './languages.js';
import { compileRenderer } from './renderer.js';
import { LIB, STAMP_FILE } from './stamp.js';

/** @param {string} stamp Written last, so that an interrupted compilation is done again. */
export async function compile(stamp) {
  rmSync(LIB, { recursive: true, force: true });
  await Promise.all([
    compileRenderer().then(compileCommand),
    compileBrowser(),
    compileLanguages(),
    writeDeclarations(),
  ]);
  writeSample(LIB);
  writeFileSync(STAMP_FILE, stamp);
}
