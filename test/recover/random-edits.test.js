// Random sessions run on a real folder. Whatever `recover` then calls exact has to be the old bytes and mode.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Project } from './project.js';

const NAMES = ['a.txt', 'b.txt', 'd/c.txt', 'd/e.csv'];
const name = fc.constantFrom(...NAMES);
const word = fc.constantFrom('red', 'green', 'blue', 'grey');
const text = fc
  .tuple(fc.array(word, { maxLength: 9 }), fc.constantFrom('\n', '\n', '\r\n'), fc.boolean())
  .map(([words, end, isEnded]) => words.map((each, line) => `${line} ${each}`).join(end) + (isEnded ? end : ''));

const COMMANDS = [
  (file, _, old, fresh) => `sed -i 's/${old}/${fresh}/' ${file}`,
  (file, _, old) => `sed -i '/${old}/d' ${file}`,
  (_, __, old, fresh) => `sed -i 's/${old}/${fresh}/' *.txt`,
  (file, _, old, fresh) => `perl -pi -e 's/${old}/${fresh}/g' ${file}`,
  (file, _, fresh) => `echo ${fresh} >> ${file}`,
  (file, _, fresh) => `printf ${fresh} > ${file}`,
  (file) => `sort -o ${file} ${file}`,
  (file) => `rm ${file}`,
  () => 'rm -r d',
  (file, other) => `mv ${file} ${other}`,
  (file, other) => `cp ${file} ${other}`,
  (file) => `chmod +x ${file}`,
  (file) => `cat ${file}`,
  (file, other) => `cat ${file}; echo ---; cat ${other}`,
  () => 'git add -A && git commit -qm More',
  () => 'git reset -q --hard',
  (file) => `git checkout -q -- ${file}`,
  () => 'git status --short',
  () => 'git stash -q',
  () => 'git stash pop -q',
  (file) => `git add ${file}`,
  () => 'mv d moved',
  (file) => `tr a-z A-Z < ${file} > draft.tmp && mv draft.tmp ${file}`,
  (file) => `head -2 ${file}`,
];

const step = fc.record({
  kind: fc.integer({ min: -4, max: COMMANDS.length - 1 }),
  words: fc.tuple(name, name, word, word),
});

function play(project, { kind, words }) {
  const [file, , old, fresh] = words;
  const content = project.session.disk.get(file);
  if (kind >= 0) project.bash(COMMANDS[kind](...words));
  else if (kind === -1) project.prompt();
  else if (kind === -2 && content !== undefined) project.read(file);
  else if (content?.split(old).length === 2 && old !== fresh) project.edit(file, old, fresh);
}

const story = fc.record({
  texts: fc.tuple(...NAMES.map(() => text)),
  options: fc.record({ git: fc.boolean(), diffs: fc.boolean(), status: fc.boolean() }),
  uncommitted: fc.option(name, { freq: 2 }),
  earlier: fc.array(step, { maxLength: 3 }),
  byHand: fc.option(name, { freq: 2 }),
  undone: fc.array(step, { minLength: 1, maxLength: 5 }),
  isRewound: fc.boolean(),
});

test('what is called exact is exact, and so is the rest where no one worked unseen', () => {
  const counts = { exact: 0, likely: 0 };
  const check = ({ texts, options, uncommitted, earlier, byHand, undone, isRewound }) => {
    const files = Object.fromEntries(NAMES.map((each, index) => [each, texts[index]]));
    const project = new Project(files, { ...options, dirty: uncommitted ? `echo own >> ${uncommitted}` : '' });
    for (const each of earlier) play(project, each);
    if (byHand) project.byHand(`mkdir -p d && echo hand >> ${byHand}`);
    const target = project.prompt();
    const wanted = project.tree();
    for (const each of undone) play(project, each);
    if (isRewound) project.rewind(target);

    const before = project.tree();
    const { files: rows } = project.patch(...(isRewound ? ['last'] : ['--prompt', target]));
    const after = project.tree();
    for (const file of NAMES) {
      const { status, certainty } = rows[file] ?? {};
      const isVouchedFor = certainty === 'exact' || (byHand === null && uncommitted === null);
      if (status !== 'patched') expect(after[file]).toBe(before[file]);
      else if (isVouchedFor) expect(after[file], JSON.stringify(rows[file])).toBe(wanted[file]);
      if (status === 'patched') counts[certainty]++;
    }
  };
  fc.assert(fc.property(story, check), { seed: 13, numRuns: 30 });
  expect(counts.exact).toBeGreaterThan(2);
  expect(counts.likely).toBeGreaterThan(2);
}, 60_000);
