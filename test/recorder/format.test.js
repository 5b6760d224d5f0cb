// The store's format is a promise. format-1.jsonl is never edited: every later version must go on reading it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import * as limits from '../../src/recorder/store/limits.js';
import { tempDir } from '../support/cli.js';
import { read } from '../support/manual.js';
import { put, Session } from '../support/session.js';
import { LiveSession, Machine } from './support.js';

const JOURNAL = readFileSync(new URL('format-1.jsonl', import.meta.url), 'utf8');
/** From the SHA-1 of /home/ann/shop. */
const PROJECT_FOLDER = 'projects/bf79199a9e480d1c';

/** The names of its fields at every depth, with the type of each. */
function shapeOf(value) {
  if (Array.isArray(value)) return value.slice(0, 1).map(shapeOf);
  if (value === null || typeof value !== 'object') return value === null ? null : typeof value;
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, shapeOf(field)]));
}

test('a store in format 1 gives a verdict and a patch', () => {
  const machine = new Machine();
  const session = new Session();
  const prompt = session.prompt();
  const call = session.bash('./generate');
  session.save(machine.config);
  const journal = JOURNAL.replaceAll('SESSION', session.id).replaceAll('PROMPT', prompt).replaceAll('CALL', call);
  put(machine.journalFile(session.id), journal);
  machine.sh(`export GIT_DIR='${join(machine.store, PROJECT_FOLDER, 'contents.git')}'; mkdir -p "$GIT_DIR"; git init -q
    for text in one two; do echo $text | git hash-object -w --stdin; done`);
  expect(machine.rows('SELECT path, outcome, call_id FROM rewind_files')).toEqual([
    `/home/ann/shop/a.txt left-behind ${call}`,
  ]);
  expect(machine.json('recover', '7e57ab1e').patch).toContain('-two\n+one\n');
});

test("today's hook writes every field of format 1", () => {
  const machine = new Machine({ 'a.txt': 'one\n', 'node_modules/b.js': '' });
  const live = new LiveSession(machine);
  const work = () => {
    live.bash('echo two > a.txt');
    live.bash('echo x > c.txt', { env: { PATH: tempDir() } });
    machine.sh('rm c.txt');
  };
  const target = live.turn('Change', work, { stop: false });
  live.fire('ModRewound', { target });
  const ofFirstKinds = machine.journal(live.id).filter(({ kind }) => kind !== 'call');
  expect(ofFirstKinds.map(shapeOf)).toMatchObject(JOURNAL.trim().split('\n').map(JSON.parse).map(shapeOf));
});

test('the manual states the limits that the code keeps to', () => {
  const [mb, count] = [(bytes) => bytes / 2 ** 20, (number) => number.toLocaleString('en')];
  const stated = [
    `Files of up to ${mb(limits.MAX_FILE_BYTES)} MB`,
    `${mb(limits.MAX_STORE_BYTES) / 1024} GB of contents`,
    `stay for ${limits.CONTENT_DAYS} days, and journals for ${limits.JOURNAL_DAYS}`,
    `up to ${count(limits.IGNORED_FOLDER.files)} files and ${mb(limits.IGNORED_FOLDER.bytes)} MB`,
    `Projects of up to ${count(limits.LARGE_PROJECT_FILES)} files`,
    `Projects of up to ${count(limits.MAX_PROJECT_FILES)} files`,
  ];
  expect(stated.filter((words) => !read('docs/recorder.md').includes(words))).toEqual([]);
});
