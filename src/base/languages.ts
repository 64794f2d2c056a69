import { baseName } from './paths.ts';

/** The Shiki grammars that ship with a site, each with its other names and its file extensions. */
const LANGUAGES: Record<string, string> = {
  c: 'h',
  cpp: 'c++ cc cxx hpp',
  csharp: 'c# cs',
  css: '',
  dart: '',
  diff: 'patch',
  docker: 'dockerfile',
  elixir: 'ex exs',
  go: 'golang',
  graphql: 'gql',
  haskell: 'hs',
  hcl: 'terraform tf',
  html: 'htm vue svelte astro heex',
  ini: 'cfg conf env dotenv properties',
  java: '',
  json: 'jsonc jsonl json5 ipynb',
  kotlin: 'kt kts',
  lua: '',
  make: 'makefile mk',
  markdown: 'md mdx',
  nix: '',
  php: '',
  powershell: 'ps1 pwsh',
  proto: 'protobuf',
  python: 'py pyi',
  r: '',
  ruby: 'rb gemfile',
  rust: 'rs',
  scala: '',
  scss: 'less',
  shellscript: 'bash sh shell zsh console',
  sql: '',
  swift: '',
  toml: '',
  tsx: 'jsx javascript js mjs cjs',
  typescript: 'ts mts cts',
  xml: 'svg plist',
  yaml: 'yml',
  zig: '',
};

/** @public Read by the compile script. */
export const GRAMMARS = Object.keys(LANGUAGES);

const BY_NAME = new Map(
  Object.entries(LANGUAGES).flatMap(([grammar, names]) =>
    [grammar, ...names.split(' ')].map((name) => [name, grammar]),
  ),
);

/** The grammar for a fence's label or a file's extension. */
export function grammarOf(name: string | undefined): string | undefined {
  return name ? BY_NAME.get(name.toLowerCase()) : undefined;
}

/** A file's language, named as a Markdown fence would name it. */
export function languageOfPath(path: string): string | undefined {
  // A name without a dot, such as `Makefile`, counts as its own extension.
  const extension = baseName(path).toLowerCase().split('.').at(-1);
  return grammarOf(extension) ? extension : undefined;
}
