import { describe, expect, test } from 'vitest';
import { changes, changesOf, diskWith, effectsOf, heredoc } from './notation.js';

const lines = (...all) => `${all.join('\n')}\n`;
const scripts = (table, name) => JSON.stringify({ name, scripts: table });

changes('with no project on disk, a task is judged by its name', [
  ['npm test; mise run lint; mise test:ci; make check; just web-test; task vet', ''],
  ['mise run fmt ::: lint', '(?)'],
  ['npm run build', '([dist]), (?)'],
  ['pnpm dev', ''],
  ['npm test -- -u', '(?)'],
  ['make', 'opaque'],
  ['mise run deploy', 'opaque'],
  ['sh scripts/run-tests.sh; ./check_links.py; node test/run.js', ''],
  ['python make_test.py', 'opaque'],
  ['./check-and-fix.sh', 'opaque'],
  ['gt mq list; ./bin/tool --help; go run ./cmd/tool status; cargo run -- list', ''],
  ['tool list -o a.txt', 'opaque, (a.txt)'],
  ['tool add list', 'opaque'],
]);

test('what is judged by name is listed', () => {
  expect(effectsOf('npm test && mise run lint; ./tool status; pytest').assumptions).toEqual([
    '`npm test` wrote nothing',
    '`mise run lint` wrote nothing',
    '`./tool status` wrote nothing',
    'the tests of `pytest` wrote no file of their own',
  ]);
});

const FILES = {
  'package.json': scripts({
    prebuild: 'node tools/stamp.js',
    build: 'tsc',
    postbuild: 'cp a.css dist/',
    test: 'node test/all.js',
    lint: 'odd-linter src && npm run -s sync-docs',
    'sync-docs': 'odd-generator',
    tidy: 'prettier',
    hello: 'echo hello',
    both: 'run-s hello prebuild',
    loop: 'npm run loop',
    postinstall: 'date > INSTALLED',
  }),
  'tsconfig.json': '{"outDir":"lib"}',
  'packages/web/package.json': scripts({ test: 'touch ran' }, '@shop/web'),
  'tools/stamp.js': "require('./save')('src/version.js');",
  'tools/save.js': "module.exports = (path) => require('fs').writeFileSync(path, '1');",
  'test/all.js': "require('odd-runner').go(); require('fs').writeFileSync(__dirname + '/a.snap', '');",
  Makefile: lines(
    'PY := python3',
    'OUT ?= docs',
    'all: gen check # both',
    'gen: $(OUT)/a.md',
    '\t@$(PY) -m tools.enums \\',
    '\t  src/units.py',
    '$(OUT)/a.md: a.txt',
    '\t-cat $< > $@',
    'check: ; odd-checker',
    'each:',
    '\tcd lib',
    '\tfor f in a b; do rm $$f; done',
    'page: x.html',
    '%.html: %.md',
    '\tpandoc $< -o $@',
    'deep:',
    '\t$(MAKE) -C sub',
    'odd:',
    '\trm $(patsubst %.c,%.o,$(wildcard *.c))',
  ),
  'sub/Makefile': lines('it:', '\ttouch made'),
  'tools/enums.py': lines('import sys', 'if __name__ == "__main__":', '    open(sys.argv[1], "w")'),
  justfile: lines(
    'out := "site"',
    'alias p := page',
    'default: (page "home")',
    'clean:',
    '  @rm -r {{out}}',
    'page name="index": clean',
    '  date > {{ name }}.html',
    'py:',
    '  #!/usr/bin/env python3',
    '  if True:',
    '    open("p.txt", "w")',
  ),
  'mise.toml': JSON.stringify({
    tasks: { gen: 'touch g', test: { depends: ['gen'], run: ['rm old'], dir: 'api', alias: 'tt' } },
  }),
  'mise-tasks/db/dump': lines('#!/bin/sh', '#MISE depends=["gen"]', 'date > dump.sql'),
  'Taskfile.yml': JSON.stringify({ tasks: { a: { deps: ['b'], cmds: ['rm x', { cmd: 'rm {{.Y}}' }] }, b: 'touch b' } }),
  'bin/docs': lines('#!/usr/bin/env bash', 'cd "$(dirname "$0")/.."', '. bin/lib.sh', 'save "$1"'),
  'bin/lib.sh': lines('save() { cat README.md > "docs/$1"; }'),
  'hello.sh': 'echo hello',
  'report.py': lines('def total():', '    return 1', 'def tidy():', '    open("r.txt", "w")'),
  '.git/hooks/pre-commit': lines('#!/bin/sh', 'odd-scanner', 'date > STAMP'),
};

changes(
  'a definition on disk names files, which are only possible',
  [
    ['npm run build', '(src/version.js), ([lib]), (dist/a.css)'],
    ['cd src && yarn both', '(src/version.js)'],
    ['npm test', '(test/a.snap)'],
    ['npm run lint', 'opaque'],
    ['npm run tidy -- --write "a b.js"', '(a b.js)'],
    ['npm run hello; sh hello.sh; ./hello.sh', ''],
    ['npm run loop', 'opaque'],
    ['npm install', '[node_modules], (package-lock.json), (INSTALLED)'],
    ['pnpm --filter @shop/web test', '(packages/web/ran)'],
    ['make', '(docs/a.md), (src/units.py)'],
    ['make -j 4 gen OUT=site', '(site/a.md), (src/units.py)'],
    ['make each', '(-a), (-b)'],
    ['make page', '(x.html)'],
    ['make deep', '(sub/made)'],
    ['make odd', '(-?)'],
    ['make missing', 'opaque'],
    ['just', '(-[site]), (index.html)'],
    ['just p about', '(-[site]), (about.html)'],
    ['just py', '(p.txt)'],
    ['mise run tt', '(g), (-api/old)'],
    ['mise db:dump', '(g), (dump.sql)'],
    ['task a', '(b), (-x), (-?)'],
    ['bin/docs api.md', '(docs/api.md)'],
    ['python -c "import report; print(report.total())"', ''],
    ["python -c \"import report; report.tidy(); open('mine', 'w')\"", '(r.txt), mine'],
    ['git commit -m x', '(STAMP)'],
    ['git commit -nm x', ''],
  ],
  diskWith(FILES),
);

changes(
  'a definition that has changed since takes no doubt away',
  [
    ['npm run hello', 'opaque'],
    ['./hello.sh', 'opaque'],
    ['npm test', '(test/a.snap)'],
    ['make each', '(-a), (-b), opaque'],
    ['python -c "import report; report.total()"', 'opaque'],
  ],
  diskWith(FILES, { isUnchanged: false }),
);

describe('what comes from the disk', () => {
  test('is marked, and its reads and output are not the command’s', () => {
    expect(effectsOf('bin/docs a.md', diskWith(FILES))).toMatchObject({
      changes: [{ fromDisk: true, isUnconditional: true }],
      reads: [],
      printed: [{ unknown: true }],
      assumptions: ['`bin/docs` did only what its text on disk says'],
    });
  });

  test('gives way to a definition that the session wrote', () => {
    const command = `${heredoc('cat > Makefile', 'each:', '\trm new')}make each`;
    expect(changesOf(command, diskWith(FILES))).toBe('Makefile, -new');
  });

  test('is bounded for variables that multiply', () => {
    const Makefile = lines(`A = ${'$(B) '.repeat(50)}`, `B = ${'x$(A)'.repeat(50)}`, 'all:', '\trm $(B)');
    expect(changesOf('make', diskWith({ Makefile }))).toContain('(-?)');
  });
});

changes('a call into a module that is not at hand', [
  ['python -c "import jobs; print(jobs.delay(3))"', ''],
  ['python -c "import jobs; jobs.delay(3)"', 'opaque'],
  ['python -c "import jobs; print(jobs.export_all())"', 'opaque'],
  ['python -c "import jobs; n = jobs.shrink(\'a.png\')"', 'opaque'],
  ['python -c "import jobs; q = jobs.Queue(); q.drain()"', 'opaque'],
  ['node -e "console.log(require(\'./src/badge\')(3))"', ''],
  ['node -e "require(\'./src/badge\')"', 'opaque'],
]);

changes(
  'a hook finds the edited file in its input',
  [
    ['jq -r .tool_input.file_path | xargs prettier --write', 'a.js'],
    ['in=$(cat); f=$(echo "$in" | jq -r ".nothing // .tool_input.file_path // empty"); black "$f"', 'a.js'],
    ["python3 -c \"import json,sys; open(json.load(sys.stdin)['tool_input'].get('file_path'), 'w')\"", 'a.js'],
    ['node -e "fs.rmSync(JSON.parse(fs.readFileSync(0)).tool_input.file_path)"', '-a.js'],
  ],
  { stdin: JSON.stringify({ tool_input: { file_path: 'a.js' } }) },
);
