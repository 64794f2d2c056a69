import { escapeRegExp } from '../../base/text.ts';
import type { Finding } from './finding.ts';

const SLASH = String.raw`(?:[\\/]{1,4}|%2[Ff]|%5[Cc])`;
const NAME = String.raw`[\p{L}\p{N}_](?:[\p{L}\p{N}_.-]{0,62}[\p{L}\p{N}_])?`;
// A name on Windows may hold a space, which can be told from the path's end only when more of the path follows.
const SPACED_NAME = String.raw`${NAME}(?: ${NAME}){1,2}(?=[\\/])`;
const HOME = new RegExp(
  String.raw`(?:[A-Za-z](?::|%3[Aa])${SLASH}Users${SLASH}(${SPACED_NAME}|${NAME})|(?:/mnt/[a-z]|/var)?${SLASH}(?:Users|home)${SLASH}(${NAME}))`,
  'gu',
);
const EMAIL = /(?:@|%40)(?:[A-Za-z0-9-]{1,63}\.){1,6}[A-Za-z]{2,24}(?![\w-])/g;
const ACCOUNT =
  /claude\.ai\/(?:code|chat)\/([\w-]{8,})|(?:account|organi[sz]ation|org|user)[_-]?(?:uu)?id\\?["']?\s?[:=]\s?\\?["']?([0-9a-f-]{32,64})/gi;

/** Accounts that many people have. As words they mean other things, so they are masked only in home paths. */
const COMMON_NAMES = new Set(
  `admin administrator agent alpine app apps build ci claude code coder codespace data debian default deploy dev developer docker
  ec2-user example foo git guest home jenkins linuxbrew me name node project projects public root runner shared src test
  ubuntu user username users vagrant vscode web work workspace you`.split(/\s+/),
);

/** The names of the accounts whose home directories a text mentions. */
export function userNamesIn(text: string): string[] {
  if (!/Users|home/.test(text)) return [];
  // After a host or another folder, "/home/x" is an ordinary path.
  const homes = [...text.matchAll(HOME)].filter(
    ({ index }) => !/[\w.]/.test(text.charAt(index - 1)) || text.charAt(index - 2) === '\\',
  );
  return homes.map(([, windows, other]) => windows ?? other ?? '');
}

function* emails(text: string): Generator<Finding> {
  for (const { 0: domain, index } of text.matchAll(EMAIL)) {
    const local = /[\p{L}\p{N}._+-]+$/u.exec(text.slice(Math.max(0, index - 64), index))?.[0];
    const isFile = /\.(?:png|jpe?g|svg|webp|gif|js|css|service)$/.test(domain);
    if (local && local !== 'git' && !isFile)
      yield { start: index - local.length, end: index + domain.length, kind: 'email' };
  }
}

/** Finds home directories, e-mail addresses, account ids and the given users' names. */
export function identityFinder(userNames: readonly string[]): (text: string) => Generator<Finding> {
  const names = userNames
    .filter((name) => name.length >= 3 && !COMMON_NAMES.has(name.toLowerCase()))
    .sort((a, b) => b.length - a.length)
    // In a folder that is named after a path, a dash may stand for any character but a letter.
    .map((name) =>
      name
        .split(/[^\p{L}\p{N}]/u)
        .map(escapeRegExp)
        .join('(?:[ ._-]|%20)'),
    );
  const named = new RegExp(`(?:${names.join('|') || '(?!)'})(?!\\p{L})`, 'giu');

  return function* find(text) {
    for (const { 0: home, index } of /Users|home/.test(text) ? text.matchAll(HOME) : []) {
      yield { start: index, end: index + home.length, kind: 'home-directory', replacement: '~' };
    }
    yield* emails(text);
    for (const { 0: whole, 1: session, 2: id, index } of text.matchAll(ACCOUNT)) {
      yield {
        start: index + whole.length - (session ?? id ?? '').length,
        end: index + whole.length,
        kind: 'account-id',
      };
    }
    for (const { 0: name, index } of names.length > 0 ? text.matchAll(named) : []) {
      const before = text.slice(Math.max(0, index - 3), index);
      const inWord = /\p{L}$/u.test(before) && !/\\[nrt]$|%2F$|%5C$/i.test(before);
      if (!inWord)
        yield { start: index, end: index + name.length, kind: 'user-name', replacement: 'user' };
    }
  };
}
