// A clean-up that meets an error keeps all of that project, goes on to the others, and says why.
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, beforeEach, expect, test } from 'vitest';
import { runProcess, tempDir } from '../support/cli.js';
import { put } from '../support/session.js';
import { gitId, gitThat, Machine } from './support.js';

const machine = new Machine({ '.env': 'expired\n' });
const other = machine.inProject('other', { 'a.txt': 'also expired\n' });
const pristine = tempDir();
const WANTED = ['lost\n', 'current\n', 'packed\n'];

// An expired session, and one of today that overwrote `.env`. Some contents are in a pack, and some are loose.
beforeAll(() => {
  machine.prompt();
  machine.call('echo packed > b.txt; echo also > c.txt; echo lost > .env');
  machine.age(15);
  machine.sessionId = 'today';
  machine.prompt();
  machine.call('echo current > .env');
  const pack = `git --git-dir ${machine.kept}/contents.git pack-objects -q ${packs()}/pack`;
  machine.sh(`echo ${gitId('packed\n')} | ${pack}; rm -f ${loose('packed\n')}`);
  other.prompt();
  other.age(15);
  cpSync(machine.store, pristine, { recursive: true, preserveTimestamps: true });
});

beforeEach(() => {
  machine.env.PATH = process.env.PATH;
  rmSync(machine.store, { recursive: true });
  cpSync(pristine, machine.store, { recursive: true, preserveTimestamps: true });
});

const packs = () => join(machine.kept, 'contents.git/objects/pack');
const packFile = (ending) =>
  join(
    packs(),
    readdirSync(packs()).find((name) => name.endsWith(ending)),
  );
const loose = (content) => join(machine.kept, 'contents.git/objects', gitId(content).replace(/^../, '$&/'));
const ofToday = (name) => join(machine.kept, 'sessions/today', name);
const filesIn = (folder) => readdirSync(folder, { recursive: true }).sort();
const withGit = (script) => () => Object.assign(machine.env, gitThat(script));
const whenPacking = (script) => withGit(`case "$*" in *pack-objects*) ${script} ;; *) real_git "$@" ;; esac`);

const edit = (fileOf, change) => () => {
  const file = fileOf();
  const content = change(readFileSync(file, 'latin1'));
  rmSync(file);
  writeFileSync(file, content, 'latin1');
};
const editJournal = (change) => edit(() => machine.journalFile(), change);
const editManifest = (change) => edit(() => ofToday('manifest.json'), change);

function makeJournalUnreadable() {
  rmSync(machine.journalFile());
  mkdirSync(machine.journalFile());
}

test.each([
  ['git is missing', () => Object.assign(machine.env, { PATH: tempDir() }), /git was not found/],
  ['git is broken', withGit('echo "xcrun: error: invalid path" >&2; exit 1'), /xcrun: error/],
  ['git does nothing, and claims success', withGit('exit 0'), /git cannot read the content/],
  ['the disk is full', whenPacking('echo "fatal: No space left on device" >&2; exit 128'), /No space left/],
  ['git packs nothing, and claims success', whenPacking('exit 0'), /did not pack all/],
  ['git packs too little', whenPacking('head -1 | real_git "$@"'), /did not pack all/],
  [
    'an object is damaged',
    edit(
      () => loose('lost\n'),
      (bytes) => bytes.slice(0, 9),
    ),
    /git failed/,
  ],
  [
    'a pack is cut short',
    edit(
      () => packFile('.pack'),
      (bytes) => bytes.slice(0, 20),
    ),
    /git/,
  ],
  [
    "a pack's index is cut short",
    edit(
      () => packFile('.idx'),
      (bytes) => bytes.slice(0, 99),
    ),
    /\.idx is damaged/,
  ],
  ['a line of the journal is damaged', editJournal((text) => `${text.slice(0, -30)}\n`), /line 2 of .* is damaged/],
  ['the journal is cut short', editJournal((text) => `${text.split('\n')[0]}\n`), /missing or cut short/],
  ['the journal is gone', () => rmSync(machine.journalFile()), /missing or cut short/],
  ['the journal cannot be read', makeJournalUnreadable, /EISDIR/],
  ['the manifest is cut short', editManifest((text) => text.slice(0, 40)), /manifest.json is missing or damaged/],
  ['the manifest has a bad row', editManifest((text) => text.replace(gitId('packed\n'), '?')), /manifest.json is/],
  ['the manifest is gone', () => rmSync(ofToday('manifest.json')), /manifest.json is missing or damaged/],
])('when %s', (_, damage, reason) => {
  damage();
  const before = filesIn(machine.kept);
  expect(machine.attempt('recorder', 'prune')).toMatchObject({ status: 1, stderr: expect.stringMatching(reason) });
  expect(filesIn(machine.kept)).toEqual(before);
  expect(existsSync(other.kept)).toBe(false);
  expect(machine.json('recorder', 'status')).toMatchObject({
    summary: expect.stringContaining('clean-up failed'),
    problems: [expect.stringMatching(reason)],
    clean_up_failures: [{ folder: machine.project }],
  });

  expect(machine.attempt('recorder', 'prune', '--days', '0').status).toBe(0);
  expect([existsSync(machine.kept), machine.json('recorder', 'status').problems]).toEqual([false, []]);
});

test.each([
  ['a summary', () => rmSync(ofToday('summary.json')), WANTED],
  ["a pack's index", () => rmSync(packFile('.idx')), WANTED],
  ['the folder of sessions', () => rmSync(dirname(ofToday('')), { recursive: true }), ['lost\n', 'current\n']],
])('the loss of %s costs nothing that can be recovered', (_, damage, kept) => {
  damage();
  put(join(machine.store, 'projects/.DS_Store'), '');
  machine.text('recorder', 'prune');
  expect(machine.held('expired\n', ...WANTED)).toEqual(kept);
});

test('a prune that is killed keeps everything, status says so, and the next one finishes', () => {
  const { PATH } = gitThat('real_git "$@"; case "$*" in *pack-objects*) kill -9 $PPID ;; esac');
  expect(runProcess(['recorder', 'prune'], { env: { HOME: machine.home, PATH } }).signal).toBe('SIGKILL');
  expect(machine.held('expired\n', ...WANTED)).toHaveLength(4);
  expect(machine.text('recorder', 'status')).toMatch(/clean-up failed.*killed/s);
  machine.text('recorder', 'prune');
  expect([machine.held('expired\n', ...WANTED), machine.json('recorder', 'status').problems]).toEqual([WANTED, []]);
});

test('opening Claude Code in another project with a broken git loses nothing, and recording goes on', async () => {
  utimesSync(join(machine.store, 'last-pruned'), 1, 1);
  machine.inProject('third').fire('SessionStart', { source: 'startup' }, gitThat('exit 1'));
  await expect.poll(() => existsSync(join(machine.store, 'clean-up.json')), { timeout: 20_000 }).toBe(true);
  expect(machine.held('expired\n', ...WANTED)).toHaveLength(4);
  expect(machine.contents(machine.call('echo next > .env'))).toEqual({ '.env': ['current\n', 'next\n'] });
});
