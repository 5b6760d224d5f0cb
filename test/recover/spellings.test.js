// Folders in which two spellings are one file, as on macOS and Windows. CASE_BLIND_FOLDER names one on Linux.
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { tempDir } from '../support/cli.js';
import { Project } from './project.js';

const parent = mkdtempSync(join(process.env.CASE_BLIND_FOLDER ?? tempDir(), 'case-'));
afterAll(() => rmSync(parent, { recursive: true }));
const isCaseBlind = existsSync(parent.replace(/case-(?=\w+$)/, 'CASE-'));
const FILES = { 'button.js': 'one\n', 'README.md': 'read me\n', 'ui/caf\u00e9.js': 'two\n' };

/** The project's folder is `shop` on disk, and the session knows it as `typed`. */
function shop({ typed = 'shop', diffs = false } = {}) {
  const around = mkdtempSync(join(parent, 'p'));
  mkdirSync(join(around, 'shop'));
  return Object.assign(new Project(FILES, { top: join(around, typed), diffs }), { around });
}

/** The last rewind's verdict, then each file with what became of it. */
function lastRewind(project) {
  const [{ verdict, files }] = JSON.parse(project.ccsleuth(['rewinds', '--json']).stdout).rows;
  return [verdict, ...files.map(({ path, outcome }) => `${path.slice(project.folder.length + 1)} ${outcome}`)];
}

test.runIf(process.env.CASE_BLIND_FOLDER)('CASE_BLIND_FOLDER does ignore case', () => {
  expect(isCaseBlind).toBe(true);
});

test.skipIf(isCaseBlind)('where case counts, two spellings are two files', () => {
  const project = shop();
  const prompt = project.prompt();
  project.bash('mkdir UI && echo new > UI/caf\u00e9.js');
  project.rewind(prompt);
  expect(lastRewind(project)).toEqual(['unsafe', 'UI/caf\u00e9.js left-behind']);
  project.recover(['last', '--apply', '--yes']);
  expect(project.tree()).toEqual(FILES);
});

describe.runIf(isCaseBlind)('where case is ignored', () => {
  test.each([
    'mv button.js Button.js',
    'git mv button.js Button.js',
    'mv ui UI',
    'mv UI/caf\u00e9.js UI/Caf\u00e9.js',
    "cat > readme.md <<'EOF'\nnew\nEOF",
    'echo more >> UI/cafe\u0301.js',
  ])('`%s` is taken back, and no patch removes the file', (command) => {
    const project = shop();
    const call = project.bash(command);
    expect(project.report('--call', call).patch).not.toContain('+++ /dev/null');
    project.recover(['--call', call, '--apply', '--yes']);
    expect(project.tree()).toEqual(FILES);
  });

  test.each([
    ['echo more >> UI/cafe\u0301.js', { diffs: true }],
    ['rm UI/CAF\u00c9.js', { diffs: true }],
    ['rm -r UI', { diffs: true }],
    ['cd ../Shop/UI && echo more >> caf\u00e9.js', {}],
    ['echo more >> ui/caf\u00e9.js', { typed: 'Shop' }],
  ])('after `%s` (%j) the file is listed once, is recovered, and can be put back again', (command, options) => {
    const project = shop(options);
    const prompt = project.prompt();
    project.bash(command);
    project.rewind(prompt);
    const left = project.tree();
    expect(lastRewind(project)).toEqual(['unsafe', 'ui/caf\u00e9.js left-behind']);
    const { applied } = project.report('last', '--apply', '--yes');
    expect([project.tree(), readdirSync(project.around)]).toEqual([FILES, ['shop']]);
    project.recover(['--undo', applied.saved_in, '--yes']);
    expect(project.tree()).toEqual(left);
  });

  test("an Edit's backup belongs to its file, however the Edit spelled it", () => {
    const project = shop();
    const prompt = project.prompt();
    project.edit('button.js', 'one', 'ONE');
    project.rewind(prompt);
    const { records } = project.session;
    records.splice(0, Infinity, ...JSON.parse(JSON.stringify(records).replaceAll('button.js', 'Button.js')));
    expect(lastRewind(project)).toEqual(['safe', 'button.js restored']);
  });

  test("no file is lost when the project's own folder changed its case", () => {
    const project = shop();
    const call = project.bash('cd .. && mv shop Shop');
    project.recover(['--call', call, '--apply', '--yes']);
    expect(project.tree()).toEqual(FILES);
  });
});
