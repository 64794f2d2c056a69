import type { Finding } from './finding.ts';

const B62 = '[A-Za-z0-9]';
const B64URL = '[\\w-]';
const HEX = '[a-f0-9]';

/** Tokens that are known by a prefix. The first match gives the kind, so specific ones go first. */
const PROVIDERS: [kind: string, pattern: string][] = [
  ['anthropic-key', `sk-ant-[a-z]{2,6}\\d\\d-${B64URL}{8,}`],
  ['openrouter-key', `sk-or-v1-${HEX}{32,}`],
  ['openai-key', `sk-(?:proj|svcacct|admin)-${B64URL}{20,}|sk-${B62}{32,}`],
  ['stripe-key', `[sr]k_(?:live|test)_${B62}{16,}|whsec_[A-Za-z0-9+/]{24,}`],
  ['github-token', `gh[pousr]_${B62}{30,}|github_pat_\\w{30,}`],
  ['gitlab-token', `gl(?:pat|dt|rt|ptt|cbt|oas)-${B64URL}{20,}(?:\\.\\w{2}\\.\\w+)?`],
  ['aws-key', '(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}(?![A-Za-z0-9])|ABSK[A-Za-z0-9+/]{100,}=*'],
  ['google-key', `AIza${B64URL}{35}|GOCSPX-${B64URL}{24,}|ya29\\.[\\w.-]{30,}`],
  ['slack-token', `xox[abeprs]-\\d${B64URL}{10,}|xapp-\\d-${B64URL}{20,}`],
  ['slack-webhook', 'hooks\\.slack\\.com/(?:services|workflows|triggers)/[\\w/]{30,}'],
  ['discord-webhook', `discord(?:app)?\\.com/api/webhooks/\\d+/${B64URL}{30,}`],
  ['npm-token', `npm_${B62}{36}`],
  ['pypi-token', `pypi-Ag${B64URL}{50,}`],
  ['rubygems-key', `rubygems_${HEX}{48}`],
  ['huggingface-token', `hf_${B62}{34,}`],
  ['replicate-token', `r8_${B62}{37}`],
  ['groq-key', `gsk_${B62}{48,}`],
  ['xai-key', `xai-${B62}{60,}`],
  ['perplexity-key', `pplx-${B62}{40,}`],
  ['sendgrid-key', `SG\\.${B64URL}{20,24}\\.${B64URL}{40,}`],
  ['twilio-key', `SK${HEX}{32}(?!${B62})`],
  ['shopify-token', `shp(?:at|ca|pa|ss)_${HEX}{32}`],
  ['square-token', `sq0(?:atp|csp)-${B64URL}{22,}`],
  ['digitalocean-token', `do[opr]_v1_${HEX}{64}`],
  ['docker-token', `dckr_(?:pat|oat)_${B64URL}{24,}`],
  ['linear-key', `lin_(?:api|oauth)_${B62}{32,}`],
  ['notion-token', `ntn_${B62}{40,}|secret_${B62}{43}`],
  ['atlassian-token', 'ATATT3[\\w=-]{50,}'],
  ['figma-token', `figd_${B64URL}{36,}`],
  ['postman-key', `PMAK-${HEX}{24}-${HEX}{34}`],
  ['sentry-token', 'sntry[su]_[\\w+/=]{40,}'],
  ['grafana-token', 'gl(?:sa|c)_[\\w+/=]{32,}'],
  ['new-relic-key', 'NRAK-[A-Z0-9]{27}'],
  ['databricks-token', `dapi${HEX}{32}`],
  ['doppler-token', `dp\\.(?:pt|st|sa|ct)\\.[\\w.-]{40,}`],
  ['vault-token', `hv[sbr]\\.${B64URL}{24,}`],
  ['pulumi-token', `pul-${HEX}{40}`],
  ['supabase-key', `sbp_${HEX}{40}|sb_secret_${B64URL}{22,}`],
  ['planetscale-token', `pscale_(?:tkn|pw|oauth)_[\\w.=-]{32,}`],
  ['netlify-token', `nfp_${B62}{36}`],
  ['tailscale-key', `tskey-[a-z]+-${B64URL}{20,}`],
  ['1password-token', 'ops_eyJ[\\w+/=-]{100,}'],
  ['age-key', 'AGE-SECRET-KEY-1[A-Z0-9]{58}'],
  ['telegram-token', `:AA${B64URL}{33}(?!${B64URL})`],
  ['jwt', `eyJ(?:(?!eyJ)${B64URL}){8,2000}\\.eyJ${B64URL}{8,}\\.${B64URL}*`],
];

const ANY_TOKEN = new RegExp(PROVIDERS.map(([, pattern]) => pattern).join('|'), 'g');
const KINDS = PROVIDERS.map(([kind, source]) => ({ kind, pattern: new RegExp(`^(?:${source})`) }));

/** These prefixes also occur by chance, inside a word or inside base64. */
const COMMON_PREFIX = /^(?:sk-(?!ant-|proj-)|A[KSBC]|AIza|SK|dapi|hf_|r8_|secret_|pul-)/;
/** `\n`, `%20` and a colour code end in a letter or a digit, but are no part of a word. */
const ESCAPE = /(?:\\[nrt]|%[0-9A-F]{2}|\[[\d;]*m)$/;

function isInsideWord(text: string, position: number): boolean {
  const before = text.slice(Math.max(0, position - 12), position);
  return /[A-Za-z0-9]$/.test(before) && !ESCAPE.test(before);
}

function kindOf(token: string): string {
  return KINDS.find(({ pattern }) => pattern.test(token))?.kind ?? 'token';
}

export function providerTokens(text: string): Finding[] {
  const findings: Finding[] = [];
  ANY_TOKEN.lastIndex = 0;
  for (let match = ANY_TOKEN.exec(text); match; match = ANY_TOKEN.exec(text)) {
    const { 0: token, index: start } = match;
    if (COMMON_PREFIX.test(token) && isInsideWord(text, start)) {
      // A real token may begin inside this false one.
      ANY_TOKEN.lastIndex = start + 1;
    } else {
      findings.push({ start, end: start + token.length, kind: kindOf(token) });
    }
  }
  return findings;
}
