import type { Finding } from './finding.ts';
import { isPlaceholder, looksGenerated } from './values.ts';

const notPlaceholder = (value: string): boolean => !isPlaceholder(value);

/** Each pattern ends with the secret, as its one group. */
const RULES: [kind: string, pattern: RegExp, accepts: (value: string) => boolean][] = [
  ['url-password', /:\/\/[^\s:/@"'<>]{0,100}:([^\s/"'<>`]{1,200})(?=@[\w[$-])/g, notPlaceholder],
  ['url-token', /:\/\/([\w-]{24,200})(?=@\w)/g, looksGenerated],
  [
    'url-signature',
    /[?&](?:sig|signature|key|X-Amz-Signature|X-Goog-Signature)=([\w%+/=-]{20,})/g,
    looksGenerated,
  ],
  ['bearer-token', /(?:Bearer|bearer) ([\w.~+/=|-]{12,})/g, looksGenerated],
  [
    'authorization',
    /[Aa]uthorization\\?["']?: ?\\?["']?(?:[A-Za-z]{3,10} )?([\w.~+/=-]{12,})/g,
    looksGenerated,
  ],
  [
    'password',
    /curl [^\n]{0,400}?(?:-u ?|--user[ =])["']?[^\s:"']{0,100}:([^\s"']+)/g,
    notPlaceholder,
  ],
  [
    'password',
    /(?:mysql\w{0,5} [^\n]{0,200}?(?<= )-p|sshpass -p ?)["']?([^\s"']+)/g,
    notPlaceholder,
  ],
  ['password', /machine \S{1,100}\s+login \S{1,100}\s+password (\S+)/g, notPlaceholder],
  ['password', /<[Pp]assword>([^<\n]{1,200})(?=<\/)/g, notPlaceholder],
  ['secret', /"auth": ?"([\w+/]{16,}=*)(?=")/g, looksGenerated],
  ['secret', /_(?:KEY|SALT|DSN|PAT)["']? ?[=:] ?["']?([\w+/=-]{20,})/g, looksGenerated],
];

/** Nearly all text has none of them, and one pass finds that out sooner than a pass for each. */
const ANY = new RegExp(RULES.map(([, { source }]) => source).join('|'));

function* cookies(text: string): Generator<Finding> {
  for (const { 0: header, index } of text.matchAll(
    /[Cc]ookie\\?["']?: ?\\?["']?[\w.-]{1,100}=[^\n"'\\]+/g,
  )) {
    for (const { 1: value = '', index: at } of header.matchAll(/=([^\s;]+)/g)) {
      if (looksGenerated(value))
        yield { start: index + at + 1, end: index + at + 1 + value.length, kind: 'cookie' };
    }
  }
}

/** Credentials that are known by where they stand: in a URL, a header or a command. */
export function* credentials(text: string): Generator<Finding> {
  if (text.includes('ookie')) yield* cookies(text);
  for (const [kind, pattern, accepts] of ANY.test(text) ? RULES : []) {
    for (const { 0: whole, 1: value = '', index } of text.matchAll(pattern)) {
      const end = index + whole.length;
      if (accepts(value)) yield { start: end - value.length, end, kind };
    }
  }
}
