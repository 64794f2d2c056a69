#!/usr/bin/env node
import module from 'node:module';

// Node 22 and later can keep compiled code between runs, for the modules loaded after this call.
(module as { enableCompileCache?: () => unknown }).enableCompileCache?.();

await import('./cli/main.ts');
