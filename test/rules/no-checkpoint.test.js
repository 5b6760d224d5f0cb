import { ruleCases } from '../support/rule-cases.js';

const sed = (s) => s.bash('sed -i s/one/two/ a.txt', { writes: { 'a.txt': 'two\n' } });
const then =
  (...steps) =>
  (s) => {
    for (const step of steps) step(s);
  };
const edit = (s) => s.edit('a.txt', '\n', '!\n');

ruleCases('no-checkpoint', [
  [sed, ['bash a.txt write by sed'], 'sed on an untracked file'],
  ['mv a.txt b.txt', ['bash a.txt delete by mv', 'bash b.txt write by mv']],
  ['echo x >> ~/.profile', ['bash /home/ann/.profile append by redirect']],
  [then(sed, edit), ['before-backup a.txt write by sed'], 'sed before the first edit'],
  [(s) => s.subagent('Help', () => edit(s)), ['subagent a.txt write by Edit'], "a subagent's edit"],
  [(s) => s.shell('rm a.txt'), ['user-command a.txt delete by rm'], "the user's own command"],
  [
    (s) => s.edit('a.txt', 'one', 'two', { late: true }),
    ['late-backup a.txt write by Edit'],
    'a backup that holds the edit',
  ],
  [
    then(
      (s) => s.edit('a.txt', 'one', 'two', { late: true }),
      (s) => s.backupFiles.clear(),
    ),
    ['late-backup a.txt write by Edit, in doubt'],
    'a late backup whose content is unknown',
  ],
  [
    then((s) => Object.assign(s, { checkpoints: false }).prompt(), edit),
    ['checkpoints-off a.txt write by Edit'],
    'an edit under a prompt with no snapshot',
  ],
  [edit, [], 'an edit'],
  [then(edit, sed), [], 'sed after an edit'],
  [
    then(
      edit,
      (s) => s.prompt(),
      (s) => s.subagent('Help', () => sed(s)),
    ),
    [],
    "a subagent's change to a tracked file",
  ],
  [then(edit, (s) => s.backupFiles.clear()), [], 'an edit whose backup file was never seen'],
  ['./deploy.sh', []],
  ['rm -rf node_modules', []],
  ['echo x > ~/.claude/plans/next.md', []],
]);
