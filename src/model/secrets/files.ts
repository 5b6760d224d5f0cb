// What a file's path says about the secrets in it.

const MADE_UP_FOLDER =
  /(?:^|\/)(?:tests?|__tests__|specs?|e2e|(?:__)?(?:fixtures?|mocks?)(?:__)?|testdata|examples?|node_modules|site-packages)\//;
const MADE_UP_NAME =
  /(?:^|[._-])(?:example|sample|template|tmpl|dist|defaults|schema|tests?|spec|mock|fake|dummy)(?:[._-]|$)/i;

/** Tests, samples and libraries hold made-up secrets. `path` is taken from the project, whose own name says nothing. */
export const holdsMadeUpSecrets = (path: string): boolean =>
  MADE_UP_FOLDER.test(path) || MADE_UP_NAME.test(path.slice(path.lastIndexOf('/') + 1));

const SECRET_FILES: [kind: string, RegExp][] = [
  [
    'environment file',
    /\/(?:\.env(?:[.-][\w.-]+)?\*?|[\w.-]+\.env|\.dev\.vars)$(?<!\.(?:[cm]?[jt]s|py|md|gpg|enc|age))/,
  ],
  [
    'private key',
    /\/(?:id_(?:rsa|ed25519|ecdsa|dsa)[\w-]*|[^/]*(?:key|private)[^/]*\.pem|[^/]+\.(?:key|p8|p12|pfx))$(?<!pub[^/]*)/,
  ],
  [
    'credentials file',
    /\/\.(?:netrc|pgpass|git-credentials|pypirc|my\.cnf|kube\/config|docker\/config\.json|config\/gh\/hosts\.yml)$/,
  ],
  [
    'credentials file',
    /^(?:\/root|(?:[A-Z]:)?\/(?:home|Users)\/[^/]+)\/(?:\.npmrc|\.[\w/-]+\/auth\.json)$|^\/run\/secrets\/./,
  ],
  [
    'credentials file',
    /[/._-](?:credentials|secrets)(?:\.(?:json|toml|ya?ml|ini|txt))?$|\/(?:service[_-]?account|client_secret)[^/]*\.json$/,
  ],
  [
    'token file',
    /[/._-](?:token|secret|api[_-]?key|password|pat)(?:(?:[_-][\w-]{1,30})?\.txt)?$(?<!\/(?:bin|scripts)\/[\w-]+)/i,
  ],
  ['token file', /\/\.?token\.json$|\/(?:\.?secrets|\.tokens)\/[\w-]+(?:\.txt)?$/i],
];

/** The kind of a file that is there to hold secrets. */
export const secretFileKind = (path: string): string | undefined =>
  SECRET_FILES.find(([, pattern]) => pattern.test(path))?.[0];
