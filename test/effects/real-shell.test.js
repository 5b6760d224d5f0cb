// Generated commands are really run in a throw-away folder, and what changed on disk is compared with the prediction.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { effectsOf } from './notation.js';

const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/** Each takes the shell word for a file that exists and holds `old`. The last few only look like writes. */
const ACTIONS = [
  (file) => `echo new > ${file}`,
  (file) => `printf '%s\\n' new >> ${file}`,
  (file) => `cat > ${file} <<'END'\nrm x > y\nEND\n:`,
  (file) => `echo new | tee -a ${file} ${file}.copy > /dev/null`,
  (file) => `sed -i.bak -e s/old/new/ ${file}`,
  (file) => `sed -i.bak s/old/new/ ${file} && rm ${file}.bak`,
  (file) => `sed s/old/new/ ${file} > ${file}.tmp && mv ${file}.tmp ${file}`,
  (file) => `perl -pi -e s/old/new/ ${file}`,
  (file) => `cp ${file} ${file}.copy`,
  (file) => `mkdir -p kept && mv ${file} kept`,
  (file) => `rm -f -- ${file}`,
  (file) => `touch ${file}.{a,b}`,
  (file) => `for n in 1 2; do sort -o ${file}.$n ${file}; done`,
  (file) => `printf '%s\\0' ${file} | xargs -0 rm`,
  (file) => `python3 -c 'import sys, pathlib; pathlib.Path(sys.argv[1]).with_suffix(".out").write_text("new")' ${file}`,
  (file) => `node -e 'for (const p of process.argv.slice(1)) fs.renameSync(p, p + ".moved")' ${file}`,
  (file) => `echo "new > "${file} '>' x # > y\n:`,
  (file) => `sed -n '/w x/p' ${file} 2>&1 > /dev/null`,
  (file) => `false && rm ${file} || true`,
  (file) => `unused() { rm ${file}; }`,
];

/** Each gives an action its file in another way. */
const SPELLINGS = [
  (name, action) => action(quoted(name)),
  (name, action) => action(`./${name.replaceAll(' ', '\\ ')}`),
  (name, action) => action(`"$PWD/${name}"`),
  (name, action) => action(`"$(echo ${quoted(name)})"`),
  (name, action) => `f=${quoted(`${name}.x`)}; ${action('"${f%.*}"')}`,
  (name, action) => `fs=(x ${quoted(name)}); ${action('"${fs[1]}"')}`,
  (name, action) => `act() { ${action('"$1"')}; }; act ${quoted(name)}`,
  (name, action) => `echo ${quoted(name)} | while IFS= read -r f; do ${action('"$f"')}; done`,
];

const CONTEXTS = [
  (code) => code,
  (code) => `(cd lib; ${code})`,
  (code) => `cd lib; ${code}; cd - > /dev/null`,
  (code) => `pushd lib > /dev/null; ${code}; popd > /dev/null`,
  (code) => `env X=1 bash -c ${quoted(code)}`,
  (code) => `eval ${quoted(code)}`,
  (code) => `if [ a = a ]; then ${code}; else rm -r lib; fi`,
  (code) => `if [ a = b ]; then ${code}; fi`,
  (code) => `case x in y) rm -r lib ;; *) ${code} ;; esac`,
  (code) => `printf '%s\\n' ${quoted(code)} > step.sh; bash step.sh; rm step.sh`,
];

const NAMES = ['one.txt', 'two words.txt', 'drei-ü.txt'];
const step = fc.tuple(fc.constantFrom(...ACTIONS), fc.constantFrom(...SPELLINGS), fc.constantFrom(...CONTEXTS));
const commands = fc
  .array(step, { minLength: 1, maxLength: NAMES.length })
  .map((steps) => steps.map(([action, spell, place], at) => place(spell(NAMES[at], action))).join('\n'));

function contents(folder) {
  const files = fs.readdirSync(folder, { recursive: true }).map((name) => path.join(folder, name));
  return new Map(
    files.filter((file) => fs.statSync(file).isFile()).map((file) => [file, fs.readFileSync(file, 'utf8')]),
  );
}

/** The files that differ afterwards, if the analysis is right. One that was made and then removed does not. */
function predicted(command, folder, before) {
  const changed = new Set();
  for (const change of effectsOf(command, { cwd: folder }).changes) {
    expect(change).toMatchObject({ target: 'file', evidence: 'inferred' });
    if (change.action === 'delete' && !before.has(change.path)) changed.delete(change.path);
    else changed.add(change.path);
  }
  return changed;
}

test.skipIf(process.platform === 'win32')('the predicted files are those that Bash changes', () => {
  const agrees = (command) => {
    const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'ccsleuth-shell-')));
    try {
      fs.mkdirSync(path.join(folder, 'lib'));
      for (const name of NAMES)
        for (const place of ['.', 'lib']) fs.writeFileSync(path.join(folder, place, name), 'old\n');
      const before = contents(folder);
      execFileSync('bash', ['-c', command], { cwd: folder, env: { PATH: process.env.PATH }, stdio: 'ignore' });
      const after = contents(folder);
      const changed = [...before.keys(), ...after.keys()].filter((file) => before.get(file) !== after.get(file));
      expect(predicted(command, folder, before)).toEqual(new Set(changed));
    } finally {
      fs.rmSync(folder, { recursive: true });
    }
  };
  fc.assert(fc.property(commands, agrees), { seed: 7, numRuns: 200 });
});
