import { describe, expect, test } from 'vitest';
import { MAX_COMMAND_LENGTH, remember } from '../../src/effects/analyse.ts';
import { changesOf, effectsOf, heredoc, PROJECT } from './notation.js';

describe('the details of a change', () => {
  test.each([
    [heredoc('cat > a', 'x'), { kind: 'edit', method: 'heredoc', creates: true, text: 'x\n' }],
    ['v=1; cat <<-END > a\n\t$v \\$v\n\tEND', { method: 'heredoc', text: '1 $v\n' }],
    ['printf "%s\\n" x y > a', { kind: 'edit', method: 'redirect', text: 'x\ny\n' }],
    ['date | tee a', { kind: 'edit', method: 'tee' }],
    ['gsed -i s/x/y/ a', { kind: 'edit', method: 'sed' }],
    ['git apply a.diff', { kind: 'edit', method: 'patch', target: 'unknown', path: null, folder: PROJECT }],
    ["node -e \"fs.writeFileSync('a', 'x')\"", { kind: 'edit', method: 'script', text: 'x' }],
    ['cp a.c b.c', { kind: 'file-op', method: 'cp', creates: true, from: `${PROJECT}/a.c` }],
    ['t=$(mktemp); jq . a.json > $t; cp $t a.json', { kind: 'edit', path: `${PROJECT}/a.json` }],
    ['sed -i s/x/y/ a.c; cp a.c b.c', { kind: 'file-op' }],
    ['black a.py', { kind: 'tooling', method: 'black', evidence: 'inferred' }],
    ['git restore a.c', { kind: 'tooling', git: 'discard' }],
    ['git reset --hard', { git: 'discard', target: 'pattern', path: PROJECT }],
    ['git stash', { git: 'stash' }],
    ['git stash apply', { git: 'unstash' }],
  ])('%j', (command, expected) => expect(effectsOf(command).changes.at(-1)).toMatchObject(expected));

  test.each([
    ['git checkout main -- a.c', 'git'],
    ['git reset --hard HEAD~', 'git'],
    ['git restore --source v1 a.c', 'git'],
    ['sed -i s/x/y/ a', 'creates'],
    ['date > a', 'text'],
    ['echo x >> a', 'text'],
  ])('%j has no %s', (command, field) => expect(effectsOf(command).changes[0]).not.toHaveProperty(field));

  test('staging is noticed', () => {
    const staging = ['git add a', 'git commit -a', 'git status'].map((command) => effectsOf(command).stagesWork);
    expect(staging).toEqual([true, true, false]);
  });
});

describe('the memory of a session', () => {
  function memoryOf(...commands) {
    const earlier = new Map();
    for (const command of commands) remember(earlier, effectsOf(command, { earlier }).changes);
    return { earlier };
  }

  test('a script is analysed when a later call runs it, also after a move', () => {
    expect(changesOf('sh t.sh', memoryOf('echo "rm a" > s.sh', 'mv s.sh t.sh'))).toBe('-a');
  });

  test.each(['rm s.sh', 'sed -i s/a/b/ s.sh', 'shfmt -w *.sh', 'git checkout .', 'cp other.sh s.sh'])(
    'its text is forgotten after %j',
    (command) => expect(changesOf('sh s.sh', memoryOf('echo "rm a" > s.sh', command))).toBe('opaque'),
  );

  test('copying in a draft is an edit, and renaming an edited file is not', () => {
    const setting = memoryOf('date > /tmp/a.c; date > b.c');
    const kinds = ['cp /tmp/a.c a.c', 'mv b.c c.c'].map((command) => effectsOf(command, setting).changes[0].kind);
    expect(kinds).toEqual(['edit', 'file-op']);
  });

  test('it is bounded, and drops the oldest first', () => {
    const { earlier } = memoryOf(
      'echo x > a',
      ...[1, 2, 3, 4].map((n) => `tee p${n}-{1..400} < x`),
      `echo ${'x'.repeat(200_000)} > b`,
    );
    expect(earlier.size).toBeLessThanOrEqual(1000);
    expect(earlier.has(`${PROJECT}/a`)).toBe(false);
    expect(earlier.get(`${PROJECT}/b`)).toBeNull();
  });
});

describe('refusals', () => {
  test.each([
    ['too-long', 'x'.repeat(MAX_COMMAND_LENGTH + 1)],
    ['unparsed', 'echo "x > a'],
    ['unparsed', 'echo $(if)'],
    ['too-deep', `${'( '.repeat(150)}rm a${' )'.repeat(150)}`],
    ['too-deep', '$('.repeat(200_000)],
    ['too-much-work', 'cat <<A '.repeat(100_000)],
    ['too-deep', 'f() { f; }; f'],
    ['too-deep', 'echo "sh s" > s; sh s'],
    ['too-much-work', `touch ${'{a,b}'.repeat(40)}`],
    ['too-much-work', `${[...'abcdefgh'].map((f, at) => `${f}() { ${`${'bcdefgh:'[at]}; `.repeat(9)}}; `).join('')}a`],
  ])('%s, case %#', (method, command) => {
    expect(effectsOf(command).changes.at(-1)).toMatchObject({ kind: 'opaque', method, evidence: 'possible' });
  });

  test('a fault in the analysis has a label of its own', () => {
    const earlier = {
      get() {
        throw new TypeError('broken');
      },
    };
    expect(effectsOf('sh a.sh', { earlier }).changes).toMatchObject([{ kind: 'opaque', method: 'internal-error' }]);
  });

  test('text that doubles in a loop becomes unknown', () => {
    expect(changesOf('x=a; for i in {1..99}; do x=$x$x; done; rm $x')).toBe('-?');
  });
});
