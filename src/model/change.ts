// The words for a change to a file.

/**
 * - `edit`: the call supplies or transforms the content.
 * - `file-op`: it removes, moves or copies a file, or sets its mode.
 * - `tooling`: a formatter, generator, build, package manager or git rewrites files.
 * - `opaque`: the text of the call does not show its effect.
 */
export type Kind = 'edit' | 'file-op' | 'tooling' | 'opaque';

export type Action = 'write' | 'append' | 'delete' | 'mode' | 'unknown';

/** Whether the change names one file, a glob or a folder, or nothing at all. */
export type Target = 'file' | 'pattern' | 'unknown';

/**
 * - `generated`: dependencies, caches, build output and test reports.
 * - `scratch`: temp folders and Claude Code's working files.
 */
export type Scope = 'project' | 'generated' | 'scratch' | 'outside';

/**
 * - `observed`: Claude Code or the recorder saw it.
 * - `inferred`: the command says so, and it ran.
 * - `possible`: it may have happened.
 */
export type Certainty = 'observed' | 'inferred' | 'possible';

const ALWAYS_GENERATED = new Set([
  ...['.git', '.DS_Store', '.cache'],
  ...['node_modules', '.next', '.nuxt', '.svelte-kit', '.turbo', '.parcel-cache', '.nyc_output', '.eslintcache'],
  ...['.venv', 'venv', '__pycache__', '.pytest_cache', '.mypy_cache', '.ruff_cache', '.tox', '.nox', '.hypothesis'],
  ...['.gradle', '.terraform', '.dart_tool', '.build', '_build', 'DerivedData', '.zig-cache'],
  ...['zig-out', '_site', 'dist-newstyle', '.stack-work', 'storybook-static', 'Pods'],
  ...['.output', '.astro', '.angular', '.wrangler', '.docusaurus'],
  ...['htmlcov', 'test-results', 'playwright-report', 'nohup.out'],
]);
// Source folders have these names too, so they count only outside one.
const OFTEN_GENERATED = new Set(['dist', 'build', 'out', 'target', 'coverage', 'obj']);
const SOURCE_FOLDERS = new Set(['src', 'lib', 'app', 'internal', 'pkg', 'cmd']);
const GENERATED_ENDING = /\.(?:pyc|egg-info|tsbuildinfo|coverprofile|profraw|gcda|gcno|lcov)$/;

/** Whether only tools write there. `names` lead from the project's folder to a file or folder. */
export const isToolsOwnPlace = (names: string[]): boolean =>
  names.some((name) => ALWAYS_GENERATED.has(name) || GENERATED_ENDING.test(name));

/** Whether tools usually keep their output there. */
export function isGeneratedPlace(names: string[]): boolean {
  const telling = names.find((name) => OFTEN_GENERATED.has(name) || SOURCE_FOLDERS.has(name));
  return isToolsOwnPlace(names) || OFTEN_GENERATED.has(telling ?? '');
}

const TEST_OUTPUT = /\/__(?:image_)?snapshots__\/|-snapshots\/|\.(?:snap|snap\.new|ambr|golden)$|\.received\.\w+$/;

/** Test runners write these without being asked to. */
export const isWrittenByTests = (path: string): boolean => TEST_OUTPUT.test(path);

const SECRET_NAME =
  /^(?:\.env(?:rc)?(?:[._-].*)?|.*\.env|\.(?:netrc|npmrc|pypirc|pgpass|htpasswd|git-credentials|dev\.vars)|id_(?:rsa|dsa|ecdsa|ed25519)|.*\.(?:pem|key|p12|pfx|jks|keystore|tfvars|tfstate)|kubeconfig|(?:.*[._-])?(?:secrets?|credentials?|tokens?|passwords?|api[_-]?keys?|service[_-]?account)(?:\.(?:json|ya?ml|toml|ini|txt|conf|cfg|properties))?)$/i;
const SECRET_FOLDER = /\/\.(?:ssh|aws|gnupg|kube|docker)\/|\/\.?secrets\//;
const HOLDS_NO_SECRET = /[._-](?:example|sample|template|dist)(?:\.\w+)?$|\.pub$/i;

/** Whether people usually keep secrets under such a name. */
export function looksSecret(path: string): boolean {
  const name = path.slice(path.lastIndexOf('/') + 1);
  return !HOLDS_NO_SECRET.test(name) && (SECRET_NAME.test(name) || SECRET_FOLDER.test(path));
}
