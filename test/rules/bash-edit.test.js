import { ruleCases } from '../support/rule-cases.js';

const diff = (...files) => ({
  result: { bashEditDiff: { changedFiles: files.map((file) => `/home/ann/shop/${file}`) } },
});
const hint = {
  result: {
    staleReadFileStateHint: "[This command modified 1 file you've previously read: a.txt. Call Read before editing.]",
  },
};

ruleCases(
  'bash-edit',
  [
    ['sed -i s/x/y/ a.txt', ['sed a.txt inferred']],
    ["cat <<'END' > notes.md\nhello\nEND", ['heredoc notes.md inferred']],
    ['cd lib && printf x >> z.js', ['redirect lib/z.js inferred']],
    ['date | tee stamp.txt', ['tee stamp.txt inferred']],
    ['echo 1 > one; echo 2 > two', ['redirect one inferred 2 paths']],
    ['echo x > dist/app.js', ['redirect dist/app.js inferred']],
    [(s) => s.bash('sed -i s/x/y/ a.txt', diff('a.txt')), ['sed a.txt observed'], 'sed that the diff confirms'],
    [(s) => s.bash('sed -i s/x/y/ a.txt', hint), ['sed a.txt observed'], 'sed that the stale-read hint confirms'],
    [(s) => s.bash('sed -i s/x/y/ *.txt', diff('a.txt')), ['sed a.txt observed'], 'a glob that the diff resolves'],
    [
      (s) => s.bash('echo x > a.txt; exit 2', { error: 'Exit code 2' }),
      ['redirect a.txt inferred'],
      'a write before a failure',
    ],
    [
      (s) => {
        s.bash('cd lib', { cwd: '/home/ann/shop/lib' });
        s.bash('sed -i s/x/y/ z.js');
      },
      ['sed lib/z.js inferred'],
      'a path under the folder that the call before left',
    ],
    [
      (s) => {
        s.write('/tmp/fix.py', "open('a.txt', 'w').write('two')\n");
        s.bash('python3 /tmp/fix.py');
      },
      ['script a.txt inferred'],
      'a script that Write made earlier',
    ],
    ['git commit -m "speed > size"', []],
    ['echo x > /tmp/scratch.txt', []],
    ['echo x > ~/.bashrc', []],
    ['mv a.txt b.txt', []],
    ['prettier --write a.txt', []],
    ['echo x > probe.txt && rm probe.txt', []],
    [(s) => s.shell('sed -i s/x/y/ a.txt'), [], "the user's own command"],
    [(s) => s.bash('echo x > a.txt', { error: 'No', toolDenialKind: 'permission-rule' }), [], 'a denied call'],
    [(s) => s.call('Bash', { command: 'echo x > a.txt' }), [], 'a call with no result yet'],
  ],
  "variant, replace(path, '/home/ann/shop/', ''), evidence, detail",
);
