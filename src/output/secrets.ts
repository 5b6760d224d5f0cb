// Masks what is shaped like a secret. Every repetition is bounded, so that a long command takes linear time.

export const MASK = '[masked]';
export const WITHHELD_COMMAND = '# This command names something masked. Add --show-secrets to see it.';
const SECRET_WORD = [
  'password|passwd|passphrase|pgpass|secret|token|credentials?|api[_-]?key|\\bpass|_(?:pwd?|pass|pat|auth)',
  '(?:access|private|signing|encryption|master|account|license|app|auth|client|service|ssh|session)[_-]?key',
].join('|');
const SECRET_NAME = `(?:${SECRET_WORD})(?:[_-][a-z0-9]{1,20}){0,3}\\d{0,2}`;
const QUOTED = `"(?!\\$)[^"\\n]{1,4096}"?|'[^'\\n]{1,4096}'?`;
const VALUE = `\\\\?(?:${QUOTED}|(?![$=(\`{\\[<])[^\\s"'&;|)\\\\]{1,4096})`;
/** Code assigns variables to these names too, so with spaces around the sign the value must look like a literal. */
const LITERAL = `(?=\\\\?["']|[\\w/+-]{0,64}\\d[^.(]|[\\w/+]{16,256}(?:\\s|$))`;

/** The first group is kept, and the rest of the match is the secret. */
const SHAPES = [
  /(-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----)[\w+/=\s\\:,]{1,16384}/g,
  /()\b(?:sk-(?=[\w-]{0,512}?[A-Z\d])[\w-]{16,512}|[sr]k_(?:live|test)_\w{10,512}|gh[pousr]_\w{16,512}|github_pat_\w{16,512}|glpat-[\w-]{16,512})/g,
  /()\b(?:xox[a-z]-[\w-]{10,512}|A[KS]IA[A-Z0-9]{16}|AIza[\w-]{30,512}|(?:npm|hf|whsec)_[A-Za-z0-9]{24,512}|pypi-AgE[\w-]{16,512})/g,
  /()\beyJ[\w-]{8,1024}\.eyJ[\w.-]{8,8192}/g,
  /(hooks\.slack\.com\/services\/)[\w/]{8,256}/g,
  /(:\/\/[^\s/:@]{0,256}:)(?!\$|\d+\/)[^\s"']{1,256}(?=@)/g,
  /(:\/\/)[\w-]{20,256}(?=@)/g,
  /(\bBearer\s{1,8}(?=[\w.~+/=-]{0,64}[\d_.-]\w|[\w.~+/=-]{20})|\bAuthorization\\?["']?:\s{0,8}\\?["']?(?:Basic|token|Bearer)\s{1,8})[\w.~+/=-]{4,4096}/gi,
  new RegExp(
    `(${SECRET_NAME}(?:\\\\?["'])?(?:=|:-|(?:: ?\\w{1,12})? {0,16}(?::=|=|:) {0,16}${LITERAL}))${VALUE}`,
    'gi',
  ),
  new RegExp(
    `(\\b(?:[A-Z0-9]{1,20}_){0,4}(?:KEY|AUTH)(?:_[A-Z0-9]{1,20}){0,3}=|[?&](?:key|sig|signature)=)${VALUE}`,
    'g',
  ),
  new RegExp(`((?:--(?:[a-z]{1,20}-){0,2}${SECRET_NAME}|secret_access_key|_authToken) {1,8})(?!-)${VALUE}`, 'gi'),
  new RegExp(
    `(\\b(?:password|identified by) (?=')|\\blogin \\S{1,64} password |^\\s{0,16}password: {1,8})${VALUE}`,
    'gim',
  ),
  /(\becho )(?!["']?\$)[^\n|;]{1,256}?(?= {0,4}\|[^\n|;]{0,300}(?:\bsudo -S|--password-stdin)\b)/g,
  /(\bCookie: ?)[^"'\n]{1,4096}/gi,
  /(\b(?:password|passphrase|token|secret|api key) is )(?=\S{0,64}\d)\S{6,256}/gi,
  /(\bcurl\b[^\n|;]{0,300}\s(?:-u|--user) ?["']?[^\s:]{1,128}:)(?!\$)[^\s"']{1,256}/g,
  /(\b(?:mysql|mysqldump|mariadb)\b[^\n|;]{0,300}\s-p|\bsshpass -p ?)(?!\$)\S{1,256}/g,
  /(\bdocker login\b[^\n|;]{0,300}\s-p |\bredis-cli\b[^\n|;]{0,300}\s-a |\bgh secret set\b[^\n|;]{0,300}\s(?:-b|--body) )(?!\$)\S{1,256}/g,
];
const WORTH_A_LOOK = /[=:\s]|sk[-_]|rk_|gh[pousr]_|_pat_|glpat|xox|A[KS]IA|AIza|npm_|hf_|whsec_|pypi-|eyJ/;

export function maskText(text: string): string {
  return WORTH_A_LOOK.test(text) ? SHAPES.reduce((masked, shape) => masked.replace(shape, `$1${MASK}`), text) : text;
}

/** Masks every string in a report's data. This comes before any cutting, which could hide a secret's shape. */
export function mask<T>(value: T): T {
  if (typeof value === 'string') return maskText(value) as T;
  if (Array.isArray(value)) return value.map(mask) as T;
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, mask(inner)])) as T;
}
