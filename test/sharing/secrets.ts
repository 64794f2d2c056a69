import { createHash } from 'node:crypto';

// Put together when the tests run, so that no scanner takes this file for a leak.

function random(seed, length, encoding = 'base64') {
  const pool = [0, 1, 2, 3]
    .map((n) => createHash('sha512').update(`${seed}${n}`).digest(encoding))
    .join('');
  return `a1${pool.replace(/[+/=]/g, '')}`.slice(0, length);
}

function token(prefix, length, encoding) {
  const value = random(prefix, length, encoding);
  return { text: prefix + value, value };
}

/** A value that only its surroundings show to be a secret. It takes the place of the "%". */
function inContext(template) {
  const value = random(template, 20);
  return { text: template.replace('%', value), value };
}

/** A private key with something before each line, as in a listing or a diff. */
function pem(lead) {
  const value = random(lead, 64);
  const armour = (edge) => `-----${edge} RSA ${'PRIVATE'} KEY-----`;
  const lines = [armour('BEGIN'), value, random(value, 64), armour('END')];
  return { text: lines.map((line) => lead + line).join('\n'), value };
}

const AWS = random('aws', 16).toUpperCase();

/** Each has a `text` to plant, and the `value` that must then be found nowhere. */
export const SECRETS = [
  ...Object.entries({
    'sk-ant-api03-': 90,
    'sk-proj-': 60,
    'sk-': 48,
    sk_live_: 24,
    whsec_: 32,
    ghp_: 36,
    gho_: 36,
    github_pat_: 70,
    'glpat-': 20,
    AIza: 35,
    'GOCSPX-': 28,
    'ya29.': 60,
    'xoxb-1': 40,
    'https://hooks.slack.com/services/T0/B0/': 30,
    'https://discord.com/api/webhooks/1/': 60,
    npm_: 36,
    'pypi-Ag': 70,
    hf_: 34,
    r8_: 37,
    gsk_: 52,
    'xai-': 80,
    'pplx-': 48,
    dckr_pat_: 27,
    lin_api_: 40,
    ntn_: 46,
    ATATT3: 80,
    figd_: 40,
    sntrys_: 60,
    glsa_: 40,
    'hvs.': 40,
    'tskey-auth-': 30,
    nfp_: 36,
    'eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.': 43,
  }).map(([prefix, length]) => token(prefix, length)),
  ...Object.entries({
    'sk-or-v1-': 64,
    shpat_: 32,
    dop_v1_: 64,
    dapi: 32,
    sbp_: 40,
    rubygems_: 48,
  }).map(([prefix, length]) => token(prefix, length, 'hex')),
  { text: `AKIA${AWS}`, value: AWS },
  ...[
    'DB_PASSWORD=%',
    'export API_TOKEN="%"',
    '{"client_secret": "%"}',
    '  password: %',
    'aws_secret_access_key = %',
    'postgres://app:%@db/app',
    'Authorization: Bearer %',
    'Authorization: Basic %',
    'X-Api-Key: %',
    'Cookie: session=%',
    'curl -u app:% host',
    'mysql -u app -p%',
    'deploy --token %',
    'https://host/?access_token=%&page=2',
    '\x1b[1mSECRET_KEY\x1b[0m=\x1b[32m%\x1b[0m',
  ].map(inContext),
  ...['', '    12→', '+'].map(pem),
];
