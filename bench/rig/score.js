// Scores the recording in /result, inside the sandbox. Prints a JSON list of `{ measure, right, detail }`.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual as same } from 'node:util';
import { keepsCode } from './rewind-menu.js';
import { requireSandbox } from './sandbox.js';
import { CONFIG, changed, HOME, readTree } from './tree.js';
import { merge, wantedAfterRewind } from './wanted.js';

requireSandbox();
const truth = JSON.parse(fs.readFileSync('/result/truth.json', 'utf8'));
const trees = JSON.parse(fs.readFileSync('/result/trees.json', 'utf8'));
const inProject = { cwd: truth.project, encoding: 'utf8', maxBuffer: Infinity };
const isInHome = (file) => file.startsWith(`${HOME}/`);

const results = [];
const count = (measure, right, detail) => results.push({ measure, right, detail });

/** Puts the home folder back as it was at the end of the story. */
function layOutHome() {
  for (const entry of fs.readdirSync(HOME)) fs.rmSync(`${HOME}/${entry}`, { recursive: true });
  execFileSync('tar', ['xpzf', '/result/home.tar.gz', '-C', HOME]);
  fs.cpSync('/result/config', CONFIG, { recursive: true });
}

const rowsOf = (...args) => JSON.parse(execFileSync('ccsleuth', [...args, '--json'], inProject)).rows;

function scoreVerdict(rewind, row) {
  const { left, target_prompt: prompt } = rewind;
  const listed = row.files.filter((file) => file.outcome !== 'restored' || row.code_restored === 'no');
  const isListed = (file) => listed.some((entry) => entry.path === file || file.startsWith(`${entry.path}/`));
  for (const file of left) count('named', isListed(file), `${prompt}: ${file}`);
  // A verdict is about a code restore, and none was measured where the user turned one down.
  if (keepsCode(rewind)) return;
  const right = left.length > 0 ? 'unsafe' : 'safe';
  if (right === 'unsafe') count('noFalseSafe', row.verdict !== 'safe', `${prompt}: left ${left}`);
  count('verdict', row.verdict === right, `${prompt}: said ${row.verdict}, was ${right}`);
}

/** Runs `recover --apply` at the end of the story, so later work has to survive it. */
function scoreRecovery(rewind, row) {
  const { left, target_prompt: prompt } = rewind;
  layOutHome();
  const plan = row ? rowsOf('recover', row.rewind_id) : [];
  const failed = row && spawnSync('ccsleuth', ['recover', row.rewind_id, '--apply', '--yes'], inProject).status !== 0;
  const now = readTree([HOME]);

  const wanted = (file) => merge(rewind.wanted[file], rewind.after_rewind[file], trees.at_end[file]);
  const hasRightAnswer = (file) => isInHome(file) && wanted(file) !== null;
  const isBack = (file) => same(now[file], wanted(file));

  const due = left.filter((file) => hasRightAnswer(file) && !same(wanted(file), trees.at_end[file]));
  for (const file of due) count('recovered', isBack(file), `${prompt}: ${file}`);
  if (due.length > 0) count('whole', due.every(isBack), prompt);

  const written = changed(trees.at_end, now).filter(hasRightAnswer);
  for (const { path: file, certainty } of plan) {
    const isLabelled = certainty === 'exact' || certainty === 'likely';
    if (isLabelled && written.includes(file)) count(certainty, isBack(file), `${prompt}: ${file}`);
  }
  const wrong = written.filter((file) => !isBack(file));
  if (written.length > 0) {
    count('harmless', !failed && wrong.length === 0, `${prompt}: ${failed ? 'failed' : `wrong in ${wrong}`}`);
  }
}

/** The question must name one of the files that were left, or a folder close above it. */
function scoreQuestion({ left, offer, target_prompt: prompt }) {
  if (left.length === 0) return count('quiet', !offer, `${prompt}: ${offer}`);
  // The client wraps the text wherever it likes.
  const unspaced = (text) => text.replace(/\s+/g, '');
  const places = left.flatMap((file) => [file, path.dirname(file), path.dirname(path.dirname(file))]).filter(isInHome);
  const isNamed = (place) => unspaced(offer ?? '').includes(unspaced(path.basename(place)));
  count('asked', places.some(isNamed), prompt);
}

/** A hand edit that the restore wiped out leaves no record, unless the recorder ran. */
function isUnknowable(file, { at_prompt, after_rewind }) {
  const byHand = truth.timeline.some((step) => step.event === 'outside' && step.disk_changed.includes(file));
  return byHand && !truth.with_recorder && same(at_prompt[file], after_rewind[file]);
}

function scoreRewind(rewind, row) {
  const { left, target_prompt: prompt } = rewind;
  count('found', row !== undefined, prompt);
  if (left.some((file) => isUnknowable(file, rewind))) return;
  const questionCouldHelp = truth.with_recorder && !keepsCode(rewind) && !rewind.written_after_rewind;
  if (truth.accepts_offer) {
    if (questionCouldHelp) count('oneKey', left.length === 0, `${prompt}: left ${left.slice(0, 10)}`);
    return;
  }
  if (row) scoreVerdict(rewind, row);
  scoreRecovery(rewind, row);
  if (questionCouldHelp) scoreQuestion(rewind);
}

layOutHome();
const unmatched = rowsOf('rewinds').sort((a, b) => a.ts.localeCompare(b.ts));
for (const [index, chosen] of truth.rewinds.entries()) {
  const files = trees.rewinds[index];
  const wanted = wantedAfterRewind(files);
  const left = changed(wanted, files.after_rewind).filter(isInHome);
  const at = unmatched.findIndex((row) => row.target_prompt_id === chosen.target_uuid);
  const [row] = at < 0 ? [] : unmatched.splice(at, 1);
  scoreRewind({ ...chosen, ...files, wanted, left }, row);
}
count('noneInvented', unmatched.length === 0, unmatched.map((row) => row.target_prompt).join(', '));
console.log(JSON.stringify(results));
