// Stands in for Claude Code: a scratch home with a real project, and the real hook program run for each event.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, existsSync, mkdirSync, readFileSync, rmSync, utimesSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ROOT, run, tempDir } from '../support/cli.js';
import { DATA_FOLDER, homeEnv } from '../support/home.js';
import { jsonl, put, Session } from '../support/session.js';

const HOOK = join(ROOT, 'dist/hook/main.js');

/** File times lag the clock by up to a tick of the kernel, which matters when the steps of a test follow at once. */
export const tick = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 12);

export const gitId = (content) =>
  createHash('sha1')
    .update(`blob ${Buffer.byteLength(content)}\0`)
    .update(content)
    .digest('hex');

/** A PATH on which `git` is this script. In it, `real_git` is the real one. */
export function gitThat(script) {
  const folder = tempDir();
  chmodSync(put(join(folder, 'git'), `#!/bin/sh\nreal_git() { PATH=\${PATH#*:} git "$@"; }\n${script}\n`), 0o755);
  return { PATH: `${folder}:${process.env.PATH}` };
}

export class Machine {
  home = tempDir();
  config = join(this.home, '.claude');
  data = join(this.home, DATA_FOLDER);
  store = join(this.data, 'recorder/v1');
  project = join(this.home, 'shop');
  env = { PATH: process.env.PATH, ...homeEnv(this.home), CLAUDE_PROJECT_DIR: this.project };
  sessionId = 'session-1';

  /** `setUp` is a shell command that is run in the project once it has its files. */
  constructor(files = {}, setUp = '') {
    for (const folder of [this.project, join(this.config, 'projects')]) mkdirSync(folder, { recursive: true });
    for (const [name, content] of Object.entries(files)) put(join(this.project, name), content);
    // Otherwise the first turn would start the daily pruning, in a process that outlives the test.
    put(join(this.store, 'last-pruned'), '');
    if (setUp) this.sh(setUp);
  }

  sh(command) {
    const git = { GIT_AUTHOR_NAME: 'Ann', GIT_COMMITTER_NAME: 'Ann', EMAIL: 'ann@example.com' };
    tick();
    const output = execFileSync('sh', ['-ec', command], { cwd: this.project, env: { ...this.env, ...git } });
    tick();
    return output.toString();
  }

  payload(event, more) {
    return JSON.stringify({ hook_event_name: event, session_id: this.sessionId, cwd: this.project, ...more });
  }

  /** Returns what the hook printed. Whatever happens, it must end with 0 and keep stderr empty. */
  fire(event, more = {}, env = {}) {
    const settings = { input: this.payload(event, more), env: { ...this.env, ...env }, encoding: 'utf8' };
    const { status, stdout, stderr } = spawnSync(process.execPath, [HOOK, this.data], settings);
    if (status !== 0 || stderr) throw new Error(`The hook ended with ${status}: ${stderr}`);
    return stdout;
  }

  /** Takes a snapshot as the detached process does, with no limit on what it reads. */
  snapshotInFull(sessionId = this.sessionId) {
    const request = { sessionId, root: this.project, configFolder: this.config, occasion: { trigger: 'start' } };
    execFileSync(process.execPath, [HOOK, this.data, JSON.stringify(request)], { env: this.env });
  }

  /** Like `fire`, but does not wait. */
  start(event, more = {}, env = {}) {
    const child = spawn(process.execPath, [HOOK, this.data], { env: { ...this.env, ...env }, detached: true });
    child.stdin.end(this.payload(event, more));
    return { child, ended: new Promise((resolve) => child.on('close', resolve)) };
  }

  prompt(env) {
    this.fire('UserPromptSubmit', { prompt: 'Go on' }, env);
    return this.journal().at(-1);
  }

  /** Runs the command, then the hook, and returns the journal's last line. */
  call(command, env) {
    this.sh(command);
    this.fire('PostToolUse', { tool_name: 'Bash', tool_use_id: 'toolu_1', duration_ms: 50 }, env);
    return this.journal().at(-1);
  }

  journalFile(sessionId = this.sessionId) {
    return join(this.store, 'journals', `${sessionId}.jsonl`);
  }

  journal(sessionId) {
    const file = this.journalFile(sessionId);
    return existsSync(file) ? readFileSync(file, 'utf8').trim().split('\n').map(JSON.parse) : [];
  }

  /** The store's folder for the project. */
  get kept() {
    return join(this.store, 'projects', createHash('sha1').update(this.project).digest('hex').slice(0, 16));
  }

  /** The same home, with Claude Code started in another folder of it. */
  inProject(name, files = {}) {
    const project = join(this.home, name);
    mkdirSync(project, { recursive: true });
    for (const [file, content] of Object.entries(files)) put(join(project, file), content);
    const env = { ...this.env, CLAUDE_PROJECT_DIR: project };
    return Object.assign(Object.create(this), { project, env, sessionId: `in-${name.replace(/\W/g, '-')}` });
  }

  /** Those of the contents that the store has. */
  held(...contents) {
    return contents.filter((content) => this.stored(gitId(content)) !== null);
  }

  /** Makes the session's snapshots as many days old. */
  age(days, sessionId = this.sessionId) {
    const then = new Date(Date.now() - days * 24 * 60 * 60 * 1000);
    const lines = this.journal(sessionId).map((line, index) => ({ ...line, timestamp: new Date(+then + index) }));
    put(this.journalFile(sessionId), jsonl(lines));
    utimesSync(join(this.kept, 'sessions', sessionId, 'summary.json'), then, then);
  }

  /** Asks git itself. Null if the store does not have it. */
  stored(id) {
    const { status, stdout } = spawnSync('git', ['cat-file', 'blob', id], {
      env: { PATH: process.env.PATH, GIT_DIR: join(this.kept, 'contents.git') },
    });
    return status === 0 ? stdout.toString('latin1') : null;
  }

  /** Of a snapshot, each path with its content before and after. */
  contents({ changes }) {
    const content = (version) => version && this.stored(version.id);
    return Object.fromEntries(changes.map(({ path, before, after }) => [path, [content(before), content(after)]]));
  }

  /** Runs ccsleuth as the owner of the scratch home. */
  attempt(...args) {
    return this.attemptWith({}, ...args);
  }

  attemptWith(env, ...args) {
    return run(args, {
      env: {
        PATH: this.env.PATH,
        HOME: this.home,
        CLAUDE_CONFIG_DIR: this.config,
        ...env,
      },
      cwd: this.project,
    });
  }

  text(...args) {
    const { status, stdout, stderr } = this.attempt(...args);
    if (status !== 0) throw new Error(`ccsleuth ${args.join(' ')} exited with ${status}: ${stderr}`);
    return stdout;
  }

  json(...args) {
    return JSON.parse(this.text(...args, '--json'));
  }

  /** Each row as one line, with the project's folder left out of paths. */
  rows(query) {
    const line = (row) => Object.values(row).map(String).join(' ');
    return this.json('sql', query).map((row) => line(row).replaceAll(`${this.project}/`, ''));
  }
}

/** A session on a machine: it writes a transcript, changes real files and fires the hook, all by the real clock. */
export class LiveSession {
  /** What the hook showed on screen, and what it told the model. */
  shown = [];
  told = [];
  asked = [];

  constructor(machine, { name = 'live', hasMod = true } = {}) {
    Object.assign(this, { machine, hasMod });
    this.transcript = new Session(name, { project: machine.project, disk: realDisk(machine.project), pace: 0 });
    this.transcript.path = (file) => resolve(machine.project, file);
    Object.defineProperty(this.transcript, 'now', { get: Date.now, set() {} });
    this.id = this.transcript.id;
    this.save();
  }

  save() {
    this.file = this.transcript.save(this.machine.config);
    this.transcript.history.length = 0;
  }

  fire(event, more = {}, env = {}) {
    const output = this.machine.fire(event, { session_id: this.id, transcript_path: this.file, ...more }, env);
    if (output === '') return;
    if (event.startsWith('Mod')) {
      const reply = JSON.parse(output);
      if (reply.line) this.shown.push(`ccsleuth: ${reply.line}`);
      if (reply.question) this.asked.push(reply.question.text);
      return reply;
    }
    const { systemMessage, hookSpecificOutput } = JSON.parse(output);
    if (systemMessage) this.shown.push(systemMessage);
    if (hookSpecificOutput) this.told.push(hookSpecificOutput.additionalContext);
  }

  /** A prompt, the calls that `work` makes, and the end of the turn. Returns the prompt's id. */
  turn(text, work = () => {}, { env, stop = true } = {}) {
    // When this hook fires, the new prompt is not in the transcript yet.
    this.save();
    const id = this.transcript.prompt(text, () => this.fire('UserPromptSubmit', { prompt: text }, env));
    work();
    this.transcript.reply();
    this.save();
    if (stop) this.fire('Stop');
    return id;
  }

  /** Starts a call, and fires the hook that runs before it. Returns the call's id. */
  announce(tool, input, env) {
    const id = this.transcript.call(tool, input);
    this.fire('PreToolUse', { tool_name: tool, tool_use_id: id, tool_input: input }, env);
    return id;
  }

  /** `really` is what is run, where that is more than the command says. */
  bash(command, { really = command, env } = {}) {
    const id = this.announce('Bash', { command }, env);
    const began = Date.now();
    this.machine.sh(really);
    this.save();
    this.fire('PostToolUse', { tool_name: 'Bash', tool_use_id: id, duration_ms: Date.now() - began }, env);
    return this.transcript.result(id, { stdout: '', stderr: '', interrupted: false });
  }

  /** Launches a command that writes nothing yet. Returns a function that runs `really` as its work and ends it. */
  background(command, really) {
    const id = this.announce('Bash', { command, run_in_background: true });
    const launched = { stdout: '', stderr: '', backgroundTaskId: 'task1' };
    this.fire('PostToolUse', { tool_name: 'Bash', tool_use_id: id, duration_ms: 5, tool_response: launched });
    this.transcript.result(id, launched);
    return () => {
      this.machine.sh(really);
      const prompt = `<task-notification><task-id>task1</task-id><tool-use-id>${id}</tool-use-id><status>completed</status></task-notification>`;
      this.fire('UserPromptSubmit', { prompt });
    };
  }

  edit(file, oldString, newString) {
    const id = this.transcript.edit(file, oldString, newString);
    const input = { file_path: join(this.machine.project, file) };
    this.fire('PostToolUse', { tool_name: 'Edit', tool_use_id: id, tool_input: input, duration_ms: 30 });
    return id;
  }

  /** With `restores`, the user says yes to the question, if there is one. */
  rewind(target, { restores = false, ...options } = {}) {
    const isCodeOnly = options.conversation === false;
    const before = this.hasMod ? this.fire(isCodeOnly ? 'ModDialogOpened' : 'ModWillRewind', { target }) : undefined;
    this.transcript.rewind(target, options);
    this.save();
    if (!this.hasMod) return;
    const yes = restores && Boolean(before?.question);
    const after = this.fire(isCodeOnly ? 'ModDialogClosed' : 'ModRewound', { target, restores: yes });
    if (after?.question) this.fire('ModAnswered', { rewindId: after.rewindId, restores });
  }
}

/** Has the methods of the map that `Session` keeps its pretend files in. */
function realDisk(project) {
  const has = (file) => existsSync(join(project, file));
  const get = (file) => (has(file) ? readFileSync(join(project, file), 'utf8') : undefined);
  return {
    has,
    get,
    set(file, content) {
      if (get(file) === content) return;
      tick();
      put(join(project, file), content);
      tick();
    },
    delete: (file) => rmSync(join(project, file), { force: true }),
  };
}
