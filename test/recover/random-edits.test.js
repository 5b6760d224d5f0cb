// Random sessions run on a real folder. Where `recover` then puts back wrong bytes or a wrong mode, it must have named
// an assumption that really was false. One run of `recover` judges many folders, each with a story of its own.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Project } from './project.js';

const FOLDERS = 12;
const NAMES = ['a.txt', 'b.txt', 'c.txt'];
const WORDS = ['red', 'green', 'blue'];

/** Each is given the folder, its files and two words. */
const COMMANDS = [
  ({ files }) => `rm -f ${files.join(' ')}`,
  ({ folder }) => `rm -r ${folder}`,
  ({ folder }) => `rm ${folder}/*.txt`,
  ({ files, fresh }) => files.map((file) => `printf ${fresh} > ${file}`).join('; '),
  ({ files, fresh }) => files.map((file) => `echo ${fresh} > ${file}`).join('; '),
  ({ files, fresh }) => files.map((file) => `echo ${fresh} >> ${file}`).join('; '),
  ({ folder, old, fresh }) => `sed -i 's/${old}/${fresh}/' ${folder}/*.txt`,
  ({ files, old }) => `sed -i '/${old}/d' ${files.join(' ')}`,
  ({ files, old, fresh }) => `perl -pi -e 's/${old}/${fresh}/g' ${files.join(' ')}`,
  ({ files: [a, b] }) => `sort -o ${a} ${a}; tr a-z A-Z < ${b} > draft.tmp && mv draft.tmp ${b}`,
  ({ files: [a, b, c] }) => `cp ${a} ${b} && mv ${a} ${c}`,
  ({ folder }) => `mv ${folder} ${folder}-moved`,
  ({ files }) => `chmod +x ${files.join(' ')}`,
  ({ folder }) => `git checkout -q -- ${folder}`,
  ({ folder }) => `git stash push -q -- ${folder}`,
  ({ folder }) => `git add ${folder} && git commit -qm More ${folder}`,
];
const LOOKS = [
  ({ files: [a, b] }) => `cat ${a}; echo ---; cat ${b}`,
  ({ files: [a] }) => `head -2 ${a}`,
  ({ folder }) => `git status --short ${folder}`,
  ({ folder }) => `git diff ${folder}`,
  ({ folder }) => `git add ${folder}`,
];

const word = fc.constantFrom(...WORDS);
const text = fc
  .tuple(fc.array(word, { minLength: 1, maxLength: 9 }), fc.constantFrom('\n', '\r\n'), fc.boolean())
  .map(([words, end, isEnded]) => words.map((each, line) => `${line} ${each}`).join(end) + (isEnded ? end : ''));
const file = fc.record({
  text,
  standing: fc.constantFrom('committed', 'committed', 'dirty', 'untracked', 'ignored', 'absent'),
  kind: fc.constantFrom('plain', 'plain', 'plain', 'executable', 'shebang'),
  look: fc.constantFrom('none', 'read', 'read', 'cat', 'edit'),
  changedBy: fc.constantFrom('no one', 'no one', 'someone unseen', 'later work'),
});
const step = (commands) => fc.record({ command: fc.constantFrom(...commands), old: word, fresh: word });
const plot = fc.record({
  files: fc.tuple(...NAMES.map(() => file)),
  earlier: fc.option(step([...LOOKS, ...LOOKS, ...COMMANDS]), { freq: 2 }),
  undone: fc.array(step(COMMANDS), { minLength: 1, maxLength: 2 }),
});

/** One shell command that does `action` to each of the files. */
const toEach = (files, action) => [...files.map(({ name }) => action(name)), 'true'].join('; ');
const appendTo = (files, line) => toEach(files, (name) => `test -f ${name} && echo ${line} >> ${name}`);

function startProject(files, options) {
  const having = (key, value) => files.filter((each) => each[key] === value);
  const textOf = ({ kind, text }) => (kind === 'shebang' ? '#!' : '') + text;
  const texts = Object.fromEntries(files.map((each) => [each.name, textOf(each)]));
  const setup = [
    toEach(having('kind', 'executable'), (name) => `chmod +x ${name}`),
    toEach(having('standing', 'absent'), (name) => `rm ${name}`),
    toEach(having('standing', 'ignored'), (name) => `echo ${name} >> .gitignore`),
    options.git ? toEach(having('standing', 'untracked'), (name) => `echo ${name} >> .git/info/exclude`) : 'true',
    'chmod +x gen',
  ];
  const dirty = `rm -f .git/info/exclude; ${appendTo(having('standing', 'dirty'), 'own')}`;
  // The script does not name its files, so nothing can read them off it.
  const gen = 'while read -r name; do test -f "$name" && echo gen >> "$name"; done < gen.list; true';
  const list = having('changedBy', 'someone unseen').map(({ name }) => `${name}\n`);
  return new Project({ ...texts, gen, 'gen.list': list.join('') }, { ...options, setup: setup.join('; '), dirty });
}

function look(project, { name, look: how }) {
  const content = project.session.disk.get(name);
  if (content === undefined || how === 'none') return;
  if (how === 'cat') project.bash(`cat ${name}`);
  else if (how === 'edit' && content.split('0 ').length === 2) project.edit(name, '0 ', 'first ');
  else project.read(name);
}

/** The doubts whose assumption is false in a folder. A copy or a move carries that from one of its files to another. */
function falseAssumptions({ files, undone }, { last }, wanted) {
  const some = (test) => files.some(test);
  const hasOddEnds = ({ name }) => /\r|[^\n]$/.test(wanted[name] ?? '');
  return [
    some(({ standing }) => standing === 'dirty') && ['uncommitted'],
    some(({ standing }) => standing === 'untracked' || standing === 'ignored') && ['presumed-new'],
    some(({ changedBy }) => changedBy === 'someone unseen') && [
      'uncommitted',
      'unseen-edit',
      'unseen-script',
      'worked-out',
    ],
    some(({ name }) => wanted[name]?.startsWith('*')) && ['usual-mode'],
    (undone.length > 1 || last) && ['earlier-call'],
    some(({ changedBy }) => changedBy === 'later work') && ['written-since'],
    some(hasOddEnds) && ['usual-ends'],
  ].flatMap((doubts) => doubts || []);
}

/** `unseen` is how files change with no record, `last` is the last command, and with `isBlind` no file is read first. */
function play(stories, { unseen, last, isRewound, isBlind, ...options }) {
  const plots = stories.map((story, index) => {
    const files = story.files.map((each, place) => ({ ...each, name: `d${index}/${NAMES[place]}` }));
    return { ...story, folder: `d${index}`, files };
  });
  const files = plots.flatMap((each) => each.files);
  const changedBy = (who) => files.filter((each) => each.changedBy === who);
  const project = startProject(files, options);
  const run = ({ folder, files: own }, { command, old, fresh }) =>
    project.bash(command({ folder, files: own.map(({ name }) => name), old, fresh }));

  if (!isBlind) for (const each of files) look(project, each);
  for (const each of plots) if (each.earlier) run(each, each.earlier);
  if (unseen === 'script') project.bash('./gen');
  else project.byHand(appendTo(changedBy('someone unseen'), 'hand'));
  const target = project.prompt();
  const wanted = project.tree();
  for (const each of plots) for (const undone of each.undone) run(each, undone);
  if (last) project.bash(last);
  if (isRewound) project.rewind(target);
  project.byHand(appendTo(changedBy('later work'), 'late'));

  const before = project.tree();
  const { files: rows } = project.patch(...(isRewound ? ['last'] : ['--prompt', target]));
  return { plots, wanted, before, after: project.tree(), rows };
}

// With these seeds, the test fails if `recover` keeps quiet about any one of its common doubts.
test.each([
  { seed: 3, git: true, status: false, diffs: false, unseen: 'hand', isBlind: true },
  { seed: 61, git: true, status: true, diffs: false, unseen: 'hand', isRewound: true },
  { seed: 22, git: true, status: true, diffs: false, unseen: 'script', last: 'git reset -q --hard' },
  { seed: 63, git: true, status: true, diffs: true, unseen: 'hand', last: 'git stash pop -q' },
  { seed: 4, git: false, unseen: 'hand' },
  { seed: 65, git: false, unseen: 'script', isRewound: true },
])('a wrong file is put down to an assumption that was false: %j', ({ seed, ...setting }) => {
  const stories = fc.sample(plot, { seed, numRuns: FOLDERS, unbiased: true });
  const { plots, wanted, before, after, rows } = play(stories, setting);
  const faults = [];
  for (const each of plots) {
    const excuses = falseAssumptions(each, setting, wanted);
    for (const { name } of each.files) {
      const { status, doubts = [] } = rows[name] ?? {};
      const hasLaterWork = before[name]?.endsWith('late\n');
      const isBack = hasLaterWork ? after[name]?.includes('late\n') : after[name] === wanted[name];
      const isRight = status === 'patched' ? isBack : after[name] === before[name];
      const isExcused = status === 'patched' && !hasLaterWork && doubts.some((doubt) => excuses.includes(doubt));
      if (!isRight && !isExcused) faults.push({ name, wanted: wanted[name], got: after[name], row: rows[name] });
    }
  }
  expect(faults).toEqual([]);
  expect(Object.values(rows).filter(({ status }) => status === 'patched').length).toBeGreaterThan(1);
});
