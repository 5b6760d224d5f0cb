// What a name says about a task, a script or a function whose text is not at hand.
import { posix } from 'node:path';

export type Purpose = 'check' | 'serve' | 'build' | 'format' | 'rewrite' | 'unknown';

/** These mark a check at either end of a name: `test:unit`, `web-lint`. */
const PLAIN_CHECKS = ['test', 'tests', 'check', 'checks', 'lint', 'typecheck', 'verify', 'validate', 'spec', 'bench'];
const CHECKS = [
  ...PLAIN_CHECKS,
  't',
  'e2e',
  'unit',
  'integration',
  'smoke',
  'lints',
  'eslint',
  'stylelint',
  'tsc',
  'types',
  'vet',
  'mypy',
  'pytest',
  'vitest',
  'jest',
  'clippy',
  'coverage',
  'cov',
  'audit',
  'benchmark',
  'help',
  'list',
  'status',
  'dependencies',
  'dup',
  'knip',
  'pyright',
  'pylint',
  'flake8',
  'shellcheck',
  'rspec',
  'playwright',
  'cypress',
  'detekt',
  'doctor',
  'logs',
  'ps',
  'info',
  'tasks',
];
const SERVES = ['dev', 'serve', 'server', 'preview', 'watch', 'storybook'];
const BUILDS = ['build', 'compile', 'bundle', 'assemble', 'package'];
const FORMATS = ['format', 'fmt', 'prettier', 'spotless'];
const REWRITES = [
  'fix',
  'write',
  'update',
  'u',
  'apply',
  'gen',
  'generate',
  'regen',
  'regenerate',
  'codegen',
  'sync',
  'init',
  'setup',
  'bless',
  'record',
  'golden',
  'bump',
  'migrate',
  'rename',
  'patch',
];
const WRITE_OPTION = /^(?:--fix|--write|-u|--update(?:Snapshot|-snapshots)?|(?:FIX|UPDATE\w*)=(?:1|true|yes))$/;

/** `buildDocs:watch` has three words. */
const wordsInName = (name: string): string[] =>
  name
    .replace(/(?<=[a-z])[A-Z]/g, ' $&')
    .toLowerCase()
    .split(/[\s:._/()-]+/)
    .filter(Boolean);

export function purposeOfTask(name: string, args: string[]): Purpose {
  if (!/^[\w:./@-]+$/.test(name)) return 'unknown';
  const words = wordsInName(name);
  const [first = '', last = ''] = [words[0], words.at(-1)];
  const says = (list: string[]): boolean => words.some((word) => list.includes(word));
  if (says(REWRITES) || args.some((word) => WRITE_OPTION.test(word))) return 'rewrite';
  if (CHECKS.includes(first) || PLAIN_CHECKS.includes(last)) return 'check';
  if (says(FORMATS)) return args.includes('--check') ? 'check' : 'format';
  // `dev:publish` and `dev-install` are other work that is meant for developers.
  if (SERVES.includes(first) && !words.some((word) => WRITING_VERB.test(word) || word === 'publish')) return 'serve';
  if (name === 'start' && args.length === 0) return 'serve';
  return BUILDS.includes(first) ? 'build' : 'unknown';
}

/** Scripts are named more freely than tasks, so fewer names are believed. */
export function purposeOfScript(path: string, args: string[]): Purpose {
  const { name, dir } = posix.parse(path);
  const purpose = purposeOfTask(name, args);
  if (purpose === 'rewrite' || purpose === 'format' || purpose === 'build') return 'rewrite';
  const words = wordsInName(name);
  const isCheck = [words[0], words.at(-1)].some((word) => PLAIN_CHECKS.includes(word ?? ''));
  const isMade = words.some((word) => ['make', 'create', 'add', 'new', 'clean', 'and'].includes(word));
  const runsSuite = /(?:^|\/)tests?$/.test(dir) && ['run', 'index', 'all'].includes(name);
  return (isCheck && !isMade) || runsSuite ? 'check' : 'unknown';
}

const QUERIES = [
  'list',
  'ls',
  'status',
  'show',
  'help',
  'get',
  'describe',
  'inspect',
  'search',
  'view',
  'info',
  'log',
  'logs',
  'diff',
  'whoami',
  'stats',
  'explain',
  'inbox',
  'doctor',
  'check',
  'validate',
  'verify',
  'health',
  'ping',
  'ps',
  'find',
  'count',
  'which',
  'history',
  'tail',
  'cat',
  'peek',
];
const PLAIN_SWITCHES = ['--json', '--verbose', '--quiet', '--debug', '--no-color', '--no-pager', '--'];
const OUTPUT_OPTION = /^(?:-[oiwu]|--(?:out|save|write|fix|update|in-place|export))/;

/** Whether the arguments of a program that is not known ask it only to tell something: `x --help`, `x jobs list`. */
export function isQuery(args: string[]): boolean {
  if (args.some((word) => OUTPUT_OPTION.test(word))) return false;
  if (
    args.includes('--help') ||
    args.includes('--dry-run') ||
    ['-h', '-V', '--version', 'version'].includes(args.join())
  )
    return true;
  const [first = '', second = ''] = args.filter((word) => !PLAIN_SWITCHES.includes(word));
  return QUERIES.includes(first) || (QUERIES.includes(second) && /^[a-z]+$/.test(first) && !soundsLikeWriting(first));
}

const WRITING_VERB =
  /^(?:\$|main|run|exec.*|spawn|call|sh|shell|system|start|do|process|make|build|compile|render|convert|transform|rewrite|replace|edit|modify|set|put|save|store|persist|dump|export|emit|output|flush|commit|append|add|insert|create|new|install|download|extract|copy|cp|move|mv|delete|del|remove|rm.*|unlink|clean.*|clear|purge|prune|reset|tidy|format|upgrade|refresh|rebuild|mk.*)$/;

export function soundsLikeWriting(name: string): boolean {
  return wordsInName(name).some((word) => REWRITES.includes(word) || WRITING_VERB.test(word));
}
