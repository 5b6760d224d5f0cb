// Tokens that their vendor marks with a prefix. Only the prefix and a random look are asked for, never the vendor's exact
// length, so that a token is still found when a stored prompt or an excerpt has cut it short.
import { matchAt, matchesOf, type TextSpan } from './span.js';

/** Each is a regular expression. A test checks that every vendor in secretlint's recommended rules is covered. */
const PREFIXES = {
  Anthropic: 'sk-ant-(?:[a-z]{3,5}\\d\\d-)?',
  OpenAI: 'sk-(?:proj|svcacct|admin)-',
  OpenRouter: 'sk-or-v1-',
  // Many vendors use this one.
  API: 'sk-',
  '1Password': 'ops_(?=ey)',
  age: 'AGE-SECRET-KEY-',
  Atlassian: 'AT[AC]TT3',
  Cloudflare: 'cf(?:k|ut|at)_',
  Databricks: 'dapi(?=[\\da-f]{8})',
  DigitalOcean: 'do[opr]_v1_',
  Docker: 'dckr_(?:pat|oat)_',
  Doppler: 'dp\\.(?:pt|st|ct|sa)\\.',
  Figma: 'figd_',
  'Fly.io': 'f(?:o1|m[12][ar]?)_',
  GitHub: 'gh[pousr]_|github_pat_',
  GitLab: 'gl(?:pat|dt|rt|ptt|cbt|oas|ft)-',
  Google: 'AIza|ya29\\.|GOCSPX-|1//0',
  Grafana: 'gl(?:c|sa)_',
  Groq: 'gsk_',
  'HashiCorp Vault': 'hv[sbr]\\.',
  'Hugging Face': 'hf_',
  'JSON Web Token': 'eyJ(?=hbGci|0eXAi|raWQi|[\\w-]{8,1024}\\.)',
  LangSmith: 'lsv2_(?:pt|sk)_',
  Linear: 'lin_(?:api|oauth)_',
  Netlify: 'nfp_',
  'New Relic': 'NRAK-',
  Notion: 'ntn_',
  npm: 'npm_',
  NVIDIA: 'nvapi-',
  Perplexity: 'pplx-',
  Pinecone: 'pcsk_',
  PlanetScale: 'pscale_(?:tkn|pw|oauth)_',
  Postman: 'PMAK-',
  Pulumi: 'pul-',
  PyPI: 'pypi-(?=Ag)',
  Replicate: 'r8_',
  RubyGems: 'rubygems_',
  SendGrid: 'SG\\.',
  Sentry: 'sntry[su]_',
  Shopify: 'shp(?:at|ca|pa|ss)_',
  Slack: 'xox[a-z]-|xapp-',
  Square: 'sq0(?:atp|csp)-',
  Stripe: '[sr]k_(?:live|test)_|whsec_',
  Supabase: 'sbp_|sb_secret_',
  Tailscale: 'tskey-(?:[a-z]{3,7}-)?',
  Tavily: 'tvly-(?:dev-|prod-)?',
  Vercel: 'vc[piark]_',
  xAI: 'xai-',
};
/** A token may follow an escape such as `\n` or `%3D`, but not the rest of a word. */
const WORD_START = '(?:(?<![A-Za-z\\d])|(?<=\\\\[nrt]|%[\\dA-F]{2}))';
const PREFIX = new RegExp(`${WORD_START}(?:${Object.values(PREFIXES).join('|')})`, 'g');
const BODY = /[\w-]*/y;
/** Some tokens have several parts, or are in base64. */
const BODY_WITH_PARTS = /[\w-]*(?:\.[\w-]+)*/y;
const BASE64_BODY = /[\w+/=-]*/y;
const HAS_PARTS = /^(?:SG\.|ya29\.|eyJ|dp\.|glpat-)/;
const IS_BASE64 = /^(?:ops_|glc_|sntrys_|fm|AT)/;
/** These have no words to be mistaken for, so their fixed shape is enough. */
const FIXED_SHAPES = /\b(?:A[KS]IA[A-Z\d]{16}\b|A[KS]IA[A-Z\d]{4,15}(?=…|$)|\d{8,10}:AA[\w-]{30,40})/g;

const SHORTEST_WHOLE = 16;
const SHORTEST_CUT = 4;
/** The start of a body is enough to judge it by. */
const SAMPLE_LENGTH = 64;
const LONGEST_WORD = 19;
/** A word, a number or a short code, as names are made of: `learn`, `Model`, `v2`, `llama3`, `7b`, `2024`, `e2e`. */
const NAME_PART = /^(?:(?:[A-Z]?[a-z]{2,}){1,4}\d{0,4}|[A-Z]+\d{0,4}|\d+|[a-z\d]{0,3}|v\d+)$/;

function looksRandom(body: string): boolean {
  return body.split(/[-_.]/).some((part) => {
    if (part.length <= LONGEST_WORD) return !NAME_PART.test(part);
    return !/^(?:[A-Z][a-z]{2,})+$/.test(part);
  });
}

function bodyShape(prefix: string): RegExp {
  if (HAS_PARTS.test(prefix)) return BODY_WITH_PARTS;
  return IS_BASE64.test(prefix) ? BASE64_BODY : BODY;
}

export function findTokens(text: string): TextSpan[] {
  const tokens = matchesOf(text, FIXED_SHAPES).map(({ index, 0: token }) => ({
    start: index,
    end: index + token.length,
  }));
  let done = 0;
  for (const { index: start, 0: prefix } of matchesOf(text, PREFIX)) {
    if (start < done) continue;
    const bodyStart = start + prefix.length;
    const shape = bodyShape(prefix);
    const sample = matchAt(shape, text.slice(bodyStart, bodyStart + SAMPLE_LENGTH), 0) ?? '';
    const isCut = (text[bodyStart + sample.length] ?? '…') === '…';
    if (sample.length < (isCut ? SHORTEST_CUT : SHORTEST_WHOLE)) continue;
    // A long prefix is itself unlike any name, and what follows it may be all digits.
    const isUnmistakable = prefix.length >= 8 || prefix.startsWith('xox');
    if (!isUnmistakable && !looksRandom(sample)) continue;
    done = bodyStart + (matchAt(shape, text, bodyStart) ?? '').length;
    tokens.push({ start, end: done });
  }
  return tokens;
}

/** Matches at least wherever a whole token starts, and is quicker than finding them. */
export const TOKEN_SIGN = new RegExp(`(?:${Object.values(PREFIXES).join('|')}|A[KS]IA|:AA)[\\w+/.-]{12}`);

/** For a token that `findTokens` found. */
export function vendorOf(token: string): { vendor: string; body: string } {
  for (const [vendor, prefix] of Object.entries(PREFIXES)) {
    const start = new RegExp(`^(?:${prefix})`).exec(token)?.[0];
    if (start) return { vendor, body: token.slice(start.length) };
  }
  return { vendor: token.startsWith('A') ? 'AWS' : 'Telegram', body: token };
}
