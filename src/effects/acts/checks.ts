// Which programs are tests, builds, type checks or linters. `forms.ts` explains the notation.
import type { Call } from '../shell/call.js';
import { byName, each } from '../shell/tables.js';
import type { CheckKind } from '../trace/effects.js';
import { hasOption, isForm } from './forms.js';

type CheckEntry = Partial<Record<CheckKind, string[]>>;

const ALWAYS = [''];

const CHECKS = byName<CheckEntry>({
  ...each(['pytest', 'py.test', 'unittest', 'jest', 'vitest', 'mocha', 'ava', 'jasmine', 'bats'], { test: ALWAYS }),
  ...each(['rspec', 'phpunit', 'pest', 'ctest', 'gotestsum', 'ginkgo', 'busted'], { test: ALWAYS }),
  ...each(['playwright', 'rails', 'artisan', 'django-admin', 'manage.py', 'hatch', 'bun'], { test: ['test'] }),
  ...each(['node', 'tsx'], { test: ['--test'] }),
  cypress: { test: ['run'] },
  ...each(['tsc', 'tsgo', 'vue-tsc', 'svelte-check', 'eslint', 'oxlint', 'stylelint', 'webpack'], { other: ALWAYS }),
  ...each(['mypy', 'pyright', 'basedpyright', 'pylint', 'flake8', 'py_compile', 'shellcheck'], { other: ALWAYS }),
  ...each(['rubocop', 'phpstan', 'staticcheck', 'swiftlint', 'ninja', 'actionlint', 'yamllint'], { other: ALWAYS }),
  ...each(['ruff', 'ty', 'pyrefly', 'biome'], { other: ['check|lint|ci', 'format --check'] }),
  ...each(['prettier', 'black'], { other: ['--check'] }),
  ...each(['golangci-lint', 'pre-commit'], { other: ['run'] }),
  ...each(['vite', 'next', 'nuxt', 'astro', 'ng'], { other: ['build|lint|check'] }),
  cmake: { other: ['--build'] },
  cargo: { test: ['test|nextest', '+* test'], other: ['build|check|clippy', '+* build|check|clippy', 'fmt --check'] },
  go: { test: ['test'], other: ['build|vet'] },
  mix: { test: ['test'], other: ['compile|credo|dialyzer', 'format --check-formatted'] },
  ...each(['dotnet', 'swift', 'zig', 'bazel', 'flutter', 'dart', 'deno', 'sbt', 'stack', 'cabal'], {
    test: ['test'],
    other: ['build|compile|analyze|check|lint'],
  }),
  xcodebuild: { test: ['** test'], other: ['** build'] },
  ...each(['mvn', 'mvnw', 'gradle', 'gradlew'], {
    test: ['** test*|*:test*|verify|check'],
    other: ['** build|compile*|*:compile*|package|install|assemble*|*:assemble*'],
  }),
  make: { other: ['$ !-n|-v'] },
});

const ONLY_TELLS = ['--version', '--help', '--init', '--list', '--listTests', '--collect-only', '--co', '--showConfig'];

export function noteCheck({ trace }: Call, kind: CheckKind): void {
  if (!trace.effects.checks.includes(kind)) trace.effects.checks.push(kind);
  trace.suspects.noteCheck();
}

export function noteIfCheck(call: Call): void {
  const entry = CHECKS.get(call.name);
  if (!entry || hasOption(call.args, ONLY_TELLS)) return;
  const kind = (['test', 'other'] as const).find((each) => entry[each]?.some((form) => isForm(form, call.args)));
  if (kind) noteCheck(call, kind);
}

const NAMED_TEST = /(?<![a-z])(?:tests?|specs?|e2e|pytest|vitest|jest|coverage)(?![a-z])/;
const NAMED_CHECK =
  /(?<![a-z])(?:checks?|lint|eslint|typecheck|types|tsc|clippy|mypy|verify|ci|build|compile)(?![a-z])/;
const NAMED_OTHER_WORK = /setup|seed|reset|clean|deploy|watch|install|migrate|create|(?<![a-z])(?:db|up|down)(?![a-z])/;

/** A task says by its name that it is a check: `test:unit`, `web-lint`. */
export function noteIfNamedCheck(call: Call, name: string): void {
  if (NAMED_OTHER_WORK.test(name)) return;
  if (NAMED_TEST.test(name)) noteCheck(call, 'test');
  else if (NAMED_CHECK.test(name)) noteCheck(call, 'other');
}
