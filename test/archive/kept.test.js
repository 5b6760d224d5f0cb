import { randomBytes } from 'node:crypto';
import { chmodSync, cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import { tempDir } from '../support/cli.js';
import { age, filesUnder, ownHistory } from '../support/own-history.js';
import { jsonl, put, Session } from '../support/session.js';
import { busySession, forkOf } from '../support/stories.js';

function saying(word, { reply = word, name = word } = {}) {
  const session = new Session(name);
  session.prompt('Begin');
  session.reply({ content: [{ type: 'text', text: `I say ${reply}` }] });
  return session;
}

/** As `sed -i` does it: a new file takes the old one's name. */
function replaceIn(path, old, fresh) {
  renameSync(put(`${path}.new`, readFileSync(path, 'utf8').replaceAll(old, fresh)), path);
}

describe('after the cleanup', () => {
  test('commands answer as before, from links and then from compressed copies', () => {
    const session = busySession();
    const printed = session.bash('cat notes.txt', { result: { stdout: 'an uncommitted line' } });
    session.bash('rm notes.txt');
    const own = ownHistory(session);
    const commands = [
      ['show', printed],
      ['show', `${session.id.slice(0, 8)}:5`],
      ['search', 'uncommitted', '--transcripts'],
      ['recover', '--file', 'notes.txt', '--inexact'],
      ['recover', '--file', 'a.txt', '--inexact'],
      ['blame', 'c.txt', '--patch'],
      ['session', session.id],
      ['session', session.id, '--transcript'],
    ];
    const answers = (...more) => commands.map((args) => own.text(...args, ...more));
    const before = answers();
    for (const index of [0, 2, 3]) expect(before[index]).toContain('an uncommitted line');
    expect(before.at(-1)).toBe(jsonl(session.records));

    own.cleanUp();
    expect(answers('--no-ingest')).toEqual(before);
    expect(answers()).toEqual(before);
    expect(filesUnder(join(own.kept, 'plain'))).toEqual([]);
  });

  test("a file that only Claude Code's backup held comes back", () => {
    const session = new Session('one', { files: { 'big.txt': 'only in the backup\nend\n' } });
    session.prompt();
    session.edit('big.txt', 'end', 'END');
    session.records.at(-1).toolUseResult.originalFile = null;
    const call = session.bash('rm big.txt');
    const own = ownHistory(session);
    own.text('ingest');
    own.cleanUp();
    expect(own.text('recover', '--call', call, '--inexact')).toContain('+only in the backup');
  });

  test('a new database, and a release that stores more, read the copies', () => {
    const own = ownHistory(busySession());
    const rows = () => ['tool_calls', 'rewinds'].map((view) => own.json('sql', `SELECT * FROM ${view} ORDER BY ts`));
    const before = rows();
    own.cleanUp();
    own.text('ingest');

    const db = new Database(join(own.data, 'archive.db'));
    db.exec("DELETE FROM fact_results; UPDATE settings SET value = 'older' WHERE name LIKE '%_by'");
    db.close();
    expect(rows()).toEqual(before);
    rmSync(join(own.data, 'archive.db'));
    expect(rows()).toEqual(before);
  });

  test('only the owner can reach the copies, and the originals keep their permissions', () => {
    const own = ownHistory(busySession());
    chmodSync(own.files[0], 0o644);
    own.text('ingest');
    expect(statSync(own.files[0]).mode & 0o777).toBe(0o644);
    expect(statSync(own.kept).mode & 0o777).toBe(0o700);
    own.cleanUp();
    own.text('ingest');
    expect(new Set(filesUnder(own.kept).map((path) => statSync(path).mode & 0o777))).toEqual(new Set([0o600]));
  });
});

describe('what the user is told', () => {
  test('the first run that someone sees says that files are kept, and doctor says how many', () => {
    const own = ownHistory(saying('aardvark'));
    expect(own.attempt('ingest', '--quiet').stderr).toBe('');
    expect(own.attempt('sessions').stderr).toMatch(/keeps your transcripts.*for 365 days, within 5 GB/s);
    expect(own.attempt('sessions').stderr).toBe('');
    expect(own.json('doctor').kept).toMatchObject({ is_on: true, files: 1, linked_files: 1, bytes: 0 });
    own.cleanUp();
    const { kept } = own.json('doctor');
    expect(kept.bytes).toBe(statSync(filesUnder(join(own.kept, 'packed'))[0]).size);
  });

  test('a folder that cannot be used is reported, and the command still answers', () => {
    const own = ownHistory(saying('aardvark'));
    put(own.kept, 'in the way');
    const { status, stderr } = own.attempt('sessions');
    expect([status, stderr]).toEqual([0, expect.stringContaining('are not up to date')]);
  });

  test('nothing is kept of a folder that was named, or for another database', () => {
    const own = ownHistory(saying('aardvark'));
    own.text('ingest', '--dir', own.config);
    own.text('ingest', '--db', join(tempDir(), 'other.db'));
    expect(existsSync(own.kept)).toBe(false);
    expect(own.attempt('ingest', '--demo', '--keep-days', '1').status).toBe(2);
  });
});

describe('limits', () => {
  /** Each session is named by its word, and was last written so many days ago. */
  function aged(daysByWord, noise = () => '') {
    const words = Object.keys(daysByWord);
    const own = ownHistory(...words.map((word) => saying(word, { reply: word + noise(word) })));
    for (const [index, word] of words.entries()) age(own.files[index], daysByWord[word]);
    return { ...own, keptWords: () => words.filter(own.keeps) };
  }

  test('a year, or as long as the user says, who is asked before anything goes', () => {
    const own = aged({ aardvark: 1, badger: 100, coyote: 400 });
    own.text('ingest');
    expect(own.keptWords()).toEqual(['aardvark', 'badger']);
    own.text('ingest', '--keep-days', '500');
    own.cleanUp();
    own.text('ingest');
    expect(own.keptWords()).toEqual(['aardvark', 'badger', 'coyote']);
    expect(own.attempt('ingest', '--keep-days', '50').status).toBe(1);
    expect(own.keptWords()).toHaveLength(3);
    expect(own.text('ingest', '--keep-days', '50', '--yes')).toContain('for 50 days');
    expect(own.keptWords()).toEqual(['aardvark']);
  });

  test('the oldest give way first, but not to a session that could never fit', () => {
    const noise = (word) => randomBytes(word === 'whale' ? 50_000 : 10_000).toString('base64');
    const own = aged({ whale: 0, badger: 2, aardvark: 1, coyote: 3 }, noise);
    own.text('ingest', '--keep-gb', '0.000025');
    expect(own.keptWords()).toHaveLength(4);
    own.cleanUp();
    own.text('ingest');
    expect(own.keptWords()).toEqual(['badger', 'aardvark']);
  });

  test('turning it off removes the copies and leaves the originals', () => {
    const own = aged({ aardvark: 1 });
    own.text('ingest');
    own.text('ingest', '--keep-days', '0', '--yes');
    own.text('sessions');
    expect(own.keptWords()).toEqual([]);
    expect(statSync(own.files[0]).nlink).toBe(1);
    expect(own.json('doctor').kept.is_on).toBe(false);
  });

  test.each([
    [7, ['aardvark']],
    [30, ['aardvark', 'badger']],
    [0, ['aardvark', 'badger']],
  ])('with cleanupPeriodDays set to %d later on', (cleanupPeriodDays, left) => {
    const own = aged({ aardvark: 1, badger: 40 });
    own.text('ingest');
    own.cleanUp();
    put(join(own.config, 'settings.json'), JSON.stringify({ cleanupPeriodDays }));
    saying('coyote').save(own.config);
    own.text('ingest');
    expect(own.keptWords()).toEqual(left);
    expect(own.keeps('coyote')).toBe(cleanupPeriodDays > 0);
  });

  test('limits that cannot be read remove nothing', () => {
    const own = aged({ aardvark: 400 });
    own.text('ingest', '--keep-days', '500');
    own.cleanUp();
    put(join(own.data, 'keep.json'), '{"days":');
    expect(own.attempt('ingest').stderr).toContain('keep.json cannot be used');
    expect(own.keptWords()).toEqual(['aardvark']);
  });
});

describe('removing text', () => {
  test.each([
    ['in place', (path) => put(path, readFileSync(path, 'utf8').replaceAll('aardvark', 'XXXXXXXX'))],
    ['by a new file', (path) => replaceIn(path, 'aardvark', 'XXXXXXXX')],
  ])('text that is replaced %s leaves the copy', (_, redact) => {
    const own = ownHistory(saying('aardvark'));
    age(own.files[0], 1);
    own.text('ingest');
    redact(own.files[0]);
    own.text('ingest');
    own.cleanUp();
    own.text('ingest');
    expect([own.keeps('aardvark'), own.keeps('XXXXXXXX')]).toEqual([false, true]);
  });

  test('a transcript that has gone can be written back, and redacted then', () => {
    const session = saying('aardvark');
    const own = ownHistory(session);
    own.text('ingest');
    own.cleanUp();
    expect(own.attempt('session', session.id, '--transcript').stderr).toContain(`claude --resume ${session.id}`);
    mkdirSync(dirname(own.files[0]), { recursive: true });
    own.text('session', session.id, '--transcript', '--out', own.files[0]);
    replaceIn(own.files[0], 'aardvark', 'X');
    own.text('ingest');
    expect([own.keeps('aardvark'), own.keeps('I say X')]).toEqual([false, true]);
  });

  test('a transcript that was moved leaves no second copy for a redaction to miss', () => {
    const session = saying('aardvark');
    const own = ownHistory(session);
    own.text('ingest');
    const moved = join(own.config, 'projects', 'moved', `${session.id}.jsonl`);
    cpSync(own.files[0], moved);
    rmSync(own.files[0]);
    own.text('ingest');
    replaceIn(moved, 'aardvark', 'X');
    own.text('ingest');
    expect(own.keeps('aardvark')).toBe(false);
  });

  test.each([false, true])('forget removes all files of a session for good (cleaned up: %s)', (isCleanedUp) => {
    const session = busySession();
    const own = ownHistory(session, saying('badger'));
    put(join(own.files[0].replace('.jsonl', ''), 'tool-results', 'a.txt'), 'long');
    // Claude Code 2.0 names a subagent's transcript without its session.
    put(join(dirname(own.files[0]), 'agent-a1.jsonl'), jsonl([...session.agents.values()][0]));
    own.text('ingest');
    if (isCleanedUp) own.cleanUp();
    own.text('forget', session.id, '--yes');
    expect(own.json('doctor').kept.files).toBe(1);
    expect([own.keeps(session.id), own.keeps('badger')]).toEqual([false, true]);
  });

  test.each(['before', 'after'])("a fork's copy loses what was forgotten %s the cleanup", (when) => {
    const parent = saying('aardvark');
    parent.bash('cat key', { result: { stdout: 'aardvark' } });
    parent.add({ type: 'attachment', attachment: { type: 'queued_command', prompt: 'use aardvark' } });
    const fork = forkOf(parent, 'fork');
    fork.prompt('Go another way');
    const call = fork.bash('ls', { result: { stdout: 'badger' } });
    const own = ownHistory(parent, fork);
    own.text('ingest');
    if (when === 'after') own.cleanUp();
    own.text('forget', parent.id, '--yes', '--with-copies');
    if (when === 'before') {
      own.cleanUp();
      own.text('ingest');
    }
    expect(own.keeps('aardvark')).toBe(false);
    expect(own.json('show', call).output).toBe('badger');
  });
});

describe('session --transcript', () => {
  test('a new file in the place of a deleted transcript does not replace its copy', () => {
    const session = saying('aardvark');
    const early = session.bash('ls', { result: { stdout: 'badger' } });
    const own = ownHistory(session);
    own.text('ingest');
    const written = session.records.length;
    session.prompt('And now?');
    rmSync(own.files[0]);
    put(own.files[0], jsonl(session.records.slice(written)));
    expect(own.json('show', early).output).toBe('badger');
    own.cleanUp();
    expect(own.text('session', session.id, '--transcript')).toBe(jsonl(session.records));
  });

  test("it works when the shell has already made the transcript's file to take the output", () => {
    const session = saying('aardvark');
    const own = ownHistory(session);
    own.text('ingest');
    own.cleanUp();
    own.text('ingest');
    put(own.files[0], '');
    put(own.files[0], own.text('session', session.id, '--transcript'));
    expect(own.text('session', session.id, '--transcript')).toBe(jsonl(session.records));
  });

  test('it says so when no copy is left', () => {
    const session = saying('aardvark');
    const own = ownHistory(session);
    own.text('ingest', '--keep-days', '0');
    own.cleanUp();
    const { status, stderr } = own.attempt('session', session.id, '--transcript');
    expect([status, stderr]).toEqual([1, expect.stringContaining('no copy of it is kept')]);
  });
});
