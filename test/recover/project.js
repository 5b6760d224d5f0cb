// A session whose commands really run, in a real folder with real git. The commands are the tests' own.

import { isUtf8 } from 'node:buffer';
import { spawnSync } from 'node:child_process';
import { lstatSync, lutimesSync, mkdirSync, readdirSync, readFileSync, readlinkSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { structuredPatch } from 'diff';
import { expect } from 'vitest';
import { ENV, run, tempDir } from '../support/cli.js';
import { put, Session } from '../support/session.js';

const GIT_USER = {
  GIT_AUTHOR_NAME: 'Ann',
  GIT_AUTHOR_EMAIL: 'ann@example.com',
  GIT_COMMITTER_NAME: 'Ann',
  GIT_COMMITTER_EMAIL: 'ann@example.com',
  GIT_CONFIG_NOSYSTEM: '1',
};

function namesUnder(folder, inner = '') {
  return readdirSync(join(folder, inner), { withFileTypes: true })
    .filter(({ name }) => name !== '.git')
    .flatMap((entry) => {
      const name = join(inner, entry.name);
      return entry.isDirectory() ? [name, ...namesUnder(folder, name)] : [name];
    });
}

/** Each file's bytes as Latin-1 text, after `*` if it is executable and after `->` if it is a link. */
export function treeOf(folder) {
  const entries = namesUnder(folder).flatMap((name) => {
    const path = join(folder, name);
    const stats = lstatSync(path);
    if (stats.isDirectory()) return [];
    if (stats.isSymbolicLink()) return [[name, `->${readlinkSync(path)}`]];
    return [[name, (stats.mode & 0o100 ? '*' : '') + readFileSync(path, 'latin1')]];
  });
  return Object.fromEntries(entries);
}

export class Project {
  #shown = new Set();
  #hasDiffed = false;
  #home = tempDir();

  /** `setup` runs before the first commit, and `dirty` after it. With `status`, the session starts with git's. */
  constructor(
    files,
    { git = true, setup = '', dirty = '', status = true, diffs = false, subfolder = '', top = tempDir() } = {},
  ) {
    this.top = top;
    this.folder = join(this.top, subfolder);
    mkdirSync(this.folder, { recursive: true });
    for (const [name, content] of Object.entries(files)) put(join(this.folder, name), content);
    this.session = new Session('live', { project: this.folder });
    this.diffs = diffs && git;
    const init = `git init -q -b main '${this.top}'`;
    this.byHand([git && init, setup, git && 'git add -A && git commit -qm First', dirty].filter(Boolean).join(' && '));
    this.session.wait(60);
    this.first = this.prompt();
    if (!git || !status) return;
    const gitStatus = `\nStatus:\n${this.#shell('git status --short').stdout.trim() || '(clean)'}`;
    this.session.add({ type: 'attachment', attachment: { type: 'session_context', context: { gitStatus } } });
  }

  tree = () => treeOf(this.folder);

  prompt() {
    if (this.first) this.session.reply();
    return this.session.wait(10).prompt();
  }

  /** What the user does outside the session. Returns what it printed. */
  byHand(command) {
    this.session.wait(5);
    const { status, stdout, stderr } = this.#shell(command);
    expect(status, stderr).toBe(0);
    this.#readFiles();
    return stdout;
  }

  /** Returns the call's id. `really` is what is run, where that is more than the command says. */
  bash(command, { really = command } = {}) {
    const { session } = this;
    const id = session.call('Bash', { command });
    const before = new Map(session.disk);
    const { status, stdout } = this.#shell(really);
    this.#readFiles();
    const lone = /^cat (\S+)$/.exec(command)?.[1];
    if (lone) this.#shown.add(lone);
    if (status !== 0) return session.result(id, {}, { error: `Exit code ${status}` });
    const printed = stdout.replace(/^(?:\s*\n)+/, '').trimEnd();
    return session.result(id, { stdout: printed, stderr: '', ...this.#diff(before) }, { output: printed });
  }

  read(name) {
    this.#shown.add(name);
    this.session.read(name);
    const { file } = this.session.records.at(-1).toolUseResult;
    file.content = file.content.replaceAll('\r\n', '\n');
  }

  /** `old` and `fresh` lie within one line. */
  edit(name, old, fresh) {
    this.#shown.add(name);
    const id = this.session.edit(name, old, fresh);
    const result = this.session.records.at(-1).toolUseResult;
    result.originalFile = result.originalFile.replaceAll('\r\n', '\n');
    this.#writeFiles([name]);
    return id;
  }

  rewind(target, options) {
    const before = new Map(this.session.disk);
    this.session.reply();
    this.session.wait(5).rewind(target, options);
    const { disk } = this.session;
    this.#writeFiles([...before.keys(), ...disk.keys()].filter((name) => before.get(name) !== disk.get(name)));
    this.session.wait(5).prompt();
  }

  /** Runs `ccsleuth recover`. `input` answers its question. */
  recover(args, options = {}) {
    return this.ccsleuth(['recover', ...args], options);
  }

  ccsleuth(args, options = {}) {
    const { args: source, env } = this.saved();
    return run([...args, ...source], { cwd: this.folder, env, ...options });
  }

  /** Writes the transcript, and gives the arguments and the environment that lead to it. */
  saved() {
    this.config ??= tempDir();
    this.session.save(this.config);
    return { args: ['--dir', this.config], env: { HOME: this.#home } };
  }

  report(...args) {
    const { status, stdout, stderr } = this.recover([...args, '--json']);
    expect(status, stderr).toBe(0);
    return JSON.parse(stdout);
  }

  /** Gives the patch to git, and returns the report with its rows by file name. */
  patch(...args) {
    const report = this.report(...args);
    if (report.patch !== '') {
      const applied = spawnSync('git', ['apply', '--whitespace=nowarn'], {
        cwd: this.folder,
        env: ENV,
        input: report.patch,
      });
      expect(applied.status, `${applied.stderr}\n${report.patch}`).toBe(0);
    }
    const files = Object.fromEntries(report.rows.map((row) => [row.path?.slice(this.folder.length + 1) ?? '?', row]));
    return { ...report, files };
  }

  #shell(command) {
    const date = new Date(this.session.now).toISOString();
    const env = { ...ENV, ...GIT_USER, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
    const result = spawnSync('bash', ['-c', command], { cwd: this.folder, env, encoding: 'utf8' });
    if (this.#dateNewFiles(this.session.now + 500)) this.#refreshIndex();
    return result;
  }

  /** Gives what was just written the time of the session's clock. Returns whether there was anything. */
  #dateNewFiles(time) {
    const paths = ['', ...namesUnder(this.folder)].map((name) => join(this.folder, name));
    const written = paths.filter((path) => Math.abs(lstatSync(path).mtimeMs - Date.now()) < 60_000);
    for (const path of written) lutimesSync(path, time / 1000, time / 1000);
    return written.length > 0;
  }

  /** Git would otherwise take the files for changed, and write them again in a reset. */
  #refreshIndex() {
    spawnSync('git', ['update-index', '-q', '--refresh'], { cwd: this.folder, env: ENV });
  }

  #readFiles() {
    this.session.disk.clear();
    for (const name of namesUnder(this.folder)) {
      const bytes = lstatSync(join(this.folder, name)).isFile() ? readFileSync(join(this.folder, name)) : null;
      if (bytes) this.session.disk.set(name, isUtf8(bytes) ? bytes.toString() : `\0${bytes.toString('hex')}`);
    }
  }

  #writeFiles(names) {
    for (const name of names) {
      if (this.session.disk.has(name)) put(join(this.folder, name), this.session.disk.get(name));
      else rmSync(join(this.folder, name), { force: true });
    }
    this.#dateNewFiles(this.session.now - 500);
  }

  /** Claude Code's diff, with its losses: line ends of files that it has shown, and the last one in its first diff. */
  #diff(before) {
    const { disk, path } = this.session;
    const changed = [...new Set([...before.keys(), ...disk.keys()])].filter(
      (name) => before.get(name) !== disk.get(name),
    );
    if (!this.diffs || changed.length === 0) return {};
    const isText = (name) => !`${before.get(name)}${disk.get(name)}`.includes('\0');
    const files = changed
      .filter(isText)
      .slice(0, 5)
      .map((name) => {
        const side = (files) =>
          (this.#shown.has(name) ? files.get(name)?.replaceAll('\r\n', '\n') : files.get(name)) ?? '';
        const whole = (text) => (this.#hasDiffed || text === '' ? text : `${text.replace(/\r?\n$/, '')}\n`);
        const { hunks } = structuredPatch('', '', whole(side(before)), whole(side(disk)), '', '', { context: 3 });
        return { filePath: path(name), hunks };
      });
    this.#hasDiffed = true;
    const [createdFiles, deletedFiles] = [before, disk].map((side) =>
      changed.filter((name) => !side.has(name)).map(path),
    );
    return { bashEditDiff: { files, changedFiles: changed.map(path), createdFiles, deletedFiles } };
  }
}
