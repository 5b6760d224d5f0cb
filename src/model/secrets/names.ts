// Whether a variable, a field or an option is named like something that holds a secret.

/** A password may be any word. A `token` is usually random, and the name also has other uses in code. */
export type SecretKind = 'password' | 'token';

/** Every secret name holds one of these. */
export const NAME_HINT = /pass|pw|secret|token|cred|key|auth|pat(?![a-z])/i;

const PASSWORD = /(?:password|passwd|passphrase|passcode|pgpass|sshpass|storepass|keypass|requirepass)$/;
const TOKEN = /(?:secret|token|apikey|secretkey|accesskey|privatekey)$|^(?:credentials?|creds)$/;
/** Alone or in camel case, these are too often something else: `PWD`, `firstPass`, `useAuth`. */
const SHORT_FORMS = ['pass', 'pwd', 'pw', 'pat', 'auth'];
const ACCOUNTS = ['db', 'user', 'admin', 'root', 'smtp', 'mail', 'ftp', 'redis', 'mysql'];
const KINDS_OF_SECRET_KEY = [
  'access',
  'account',
  'admin',
  'api',
  'app',
  'auth',
  'client',
  'consumer',
  'deploy',
  'encryption',
  'hmac',
  'jwt',
  'licence',
  'license',
  'master',
  'private',
  'role',
  'secret',
  'service',
  'session',
  'shared',
  'signing',
  'ssh',
  'subscription',
];
const KINDS_OF_PLAIN_KEY = ['cache', 'foreign', 'partition', 'primary', 'public', 'sort', 'storage'];
/** A name that starts so is a count or a switch: `max_token`, `hasPassword`, `--no-password`. */
const PLAIN_STARTS = ['ask', 'has', 'is', 'max', 'min', 'no', 'num', 'show', 'skip', 'use', 'with'];
/** A name that goes on so is about a secret, and does not hold it: `TOKEN_FILE`, `passwordLength`. */
const PLAIN_ENDS = [
  'age',
  'arn',
  'budget',
  'cmd',
  'command',
  'count',
  'dir',
  'domain',
  'enabled',
  'endpoint',
  'env',
  'error',
  'estimate',
  'field',
  'file',
  'format',
  'header',
  'helper',
  'host',
  'id',
  'index',
  'input',
  'kind',
  'label',
  'len',
  'length',
  'limit',
  'list',
  'manager',
  'method',
  'mode',
  'name',
  'path',
  'pattern',
  'policy',
  'port',
  'prefix',
  'prompt',
  'provider',
  'rate',
  're',
  'ref',
  'regex',
  'required',
  'scope',
  'size',
  'source',
  'stdin',
  'store',
  'timeout',
  'ttl',
  'type',
  'uri',
  'url',
  'usage',
  'user',
  'username',
  'var',
  'version',
];

const isPlainEnd = (word: string) =>
  PLAIN_ENDS.includes(word) || PLAIN_ENDS.includes(word.replace(/s$/, '')) || /^expir./.test(word);

/** In code, `token_summary` is no secret, but `token_prod` is. In capitals, any ending that is not plain counts. */
const isVariant = (word: string) =>
  /^(?:[a-z]|base|data|dev|hex|key|live|local|new|old|prod|production|raw|staging|str|string|test|value)$/.test(word);

const isInCapitals = (name: string) => name === name.toUpperCase();

const wordsOf = (name: string) => (name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []).map((word) => word.toLowerCase());

export function secretKindOf(name: string): SecretKind | null {
  const words = wordsOf(name);
  if (PLAIN_STARTS.includes(words[0] ?? '')) return null;
  for (let index = words.length - 1; index >= 0; index--) {
    const kind = kindOfWord(name, words, index);
    if (kind === 'token' && !isInCapitals(name) && !words.slice(index + 1).every(isVariant)) return null;
    if (kind) return kind;
    if (isPlainEnd(words[index] as string)) return null;
  }
  return null;
}

function kindOfWord(name: string, words: string[], index: number): SecretKind | null {
  const word = words[index] as string;
  const previous = words[index - 1] ?? '';
  if (PASSWORD.test(word)) return 'password';
  if (TOKEN.test(word)) return 'token';
  const isEnvironmentName = isInCapitals(name);
  const isLast = index === words.length - 1;
  if (word === 'key' && (isLast || index > 0)) {
    const isSecret =
      KINDS_OF_SECRET_KEY.includes(previous) || (isEnvironmentName && !KINDS_OF_PLAIN_KEY.includes(previous));
    return isSecret ? 'token' : null;
  }
  if (!SHORT_FORMS.includes(word)) return null;
  if (isEnvironmentName) return (isLast || index > 0) && name !== 'PWD' ? 'token' : null;
  if (words.length === 1) return word === 'pass' || word === 'pwd' || name === '_auth' ? 'token' : null;
  return isLast && (name.includes('_') || ACCOUNTS.includes(previous)) ? 'token' : null;
}
