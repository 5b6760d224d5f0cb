// Writes transcripts as the client does, over a pretend disk, so that backups and restores are what it would record.
import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { structuredPatch } from 'diff';

const hex = (text) => createHash('sha256').update(text).digest('hex');
export const uuid = (seed) => hex(seed).replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5');
export const jsonl = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

export function put(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

const DEFAULTS = {
  project: '/home/ann/shop',
  version: '2.1.358',
  model: 'claude-opus-5',
  mode: 'bypassPermissions',
  entrypoint: 'cli',
  branch: 'main',
  start: '2026-09-01T10:00:00Z',
  /** Milliseconds between records. */
  pace: 1000,
  bashFirst: false,
  checkpoints: true,
  /** Whether Bash results carry `bashEditDiff`. */
  diffs: false,
  usage: { input_tokens: 5, output_tokens: 100, cache_read_input_tokens: 1000, cache_creation_input_tokens: 0 },
};

export class Session {
  records = [];
  agents = new Map();
  backupFiles = new Map();
  history = [];
  #serial = 0;
  #thread = { records: this.records, last: null, agentId: undefined };
  #parents = new Map();
  #snapshots = new Map();
  #first = new Map();
  #latest = new Map();
  #prompt = null;
  #forked = false;

  /** `name` decides every id. `files` is the disk at the start, by relative path; sessions may share a `disk`. */
  constructor(name = 'one', { files = {}, disk = new Map(Object.entries(files)), ...options } = {}) {
    Object.assign(this, DEFAULTS, options, { name, disk, id: uuid(name) });
    this.cwd = this.project;
    this.now = Date.parse(this.start);
  }

  #id = (kind) => uuid(`${this.name} ${kind} ${this.#serial++}`);
  #tick() {
    this.now += this.pace;
    return new Date(this.now).toISOString();
  }
  path = (file) => posix.resolve(this.project, file);

  wait(seconds) {
    this.now += seconds * 1000;
    return this;
  }

  /** Adds any record to the chain of the current thread. */
  add(fields) {
    const { last, agentId, records } = this.#thread;
    const record = {
      parentUuid: last,
      isSidechain: agentId !== undefined,
      agentId,
      uuid: this.#id('record'),
      timestamp: this.#tick(),
      entrypoint: this.entrypoint,
      cwd: this.cwd,
      sessionId: this.id,
      version: this.version,
      gitBranch: this.branch,
      ...fields,
    };
    records.push(record);
    this.#thread.last = record.uuid;
    return record;
  }

  /** Returns the prompt's id. `before` runs between the prompt and its snapshot. */
  prompt(text = 'Go on', before = () => {}) {
    const isFirst = this.#prompt === null;
    const { uuid: id, parentUuid } = this.add({
      type: 'user',
      message: { role: 'user', content: text },
      permissionMode: this.mode,
    });
    this.#parents.set(id, parentUuid);
    this.#prompt = id;
    if (this.#forked && this.version >= '2.1.358')
      this.records.push({ type: 'last-prompt', explicit: true, sessionId: this.id });
    this.#forked = false;
    before();
    if (this.checkpoints) this.#snapshot(id);
    if (isFirst && this.bashFirst) this.add({ type: 'attachment', attachment: { type: 'auto_mode', bashFirst: true } });
    return id;
  }

  /** The user's own `!` command. */
  shell(command, writes = {}) {
    return this.prompt(`<bash-input>${command}</bash-input>`, () => {
      this.#apply(writes);
      this.add({
        type: 'user',
        message: { role: 'user', content: '<bash-stdout></bash-stdout><bash-stderr></bash-stderr>' },
      });
    });
  }

  /** One API response. */
  reply({ content = [{ type: 'text', text: 'Done.' }], usage = {}, ...message } = {}) {
    const id = `msg_${hex(this.#id('message')).slice(0, 22)}`;
    const all = { ...(typeof this.usage === 'function' ? this.usage() : this.usage), ...usage };
    return this.add({
      type: 'assistant',
      message: { id, role: 'assistant', model: this.model, content, stop_reason: 'end_turn', usage: all, ...message },
    });
  }

  /** A call with no result yet. Returns its id. */
  call(name, input) {
    const id = `toolu_${hex(this.#id('call')).slice(0, 22)}`;
    this.reply({ content: [{ type: 'tool_use', id, name, input }], stop_reason: 'tool_use' });
    return id;
  }

  /** `output` is the text that the model gets, and `error` makes it an error. */
  result(id, toolUseResult = {}, { error, output = '', ...fields } = {}) {
    const content = [{ type: 'tool_result', tool_use_id: id, content: error ?? output, is_error: error !== undefined }];
    this.add({
      type: 'user',
      message: { role: 'user', content },
      toolUseResult: error === undefined ? toolUseResult : `Error: ${error}`,
      ...fields,
    });
    return id;
  }

  /** `writes` is what the command really does to the disk; null deletes. Other options go on the result record. */
  bash(command, { writes = {}, result = {}, input = {}, seconds = 0, cwd = this.cwd, ...fields } = {}) {
    const id = this.call('Bash', { command, ...input });
    const diff = this.diffs && Object.keys(writes).length > 0 ? { bashEditDiff: this.#diff(writes) } : {};
    this.#apply(writes);
    this.cwd = cwd;
    return this.wait(seconds).result(id, { stdout: '', stderr: '', interrupted: false, ...diff, ...result }, fields);
  }

  read(file, { offset, limit } = {}) {
    const lines = (this.disk.get(file) ?? '').split('\n');
    const part = lines.slice((offset ?? 1) - 1).slice(0, limit);
    const shown = {
      filePath: this.path(file),
      content: part.join('\n'),
      startLine: offset ?? 1,
      numLines: part.length,
      totalLines: lines.length,
    };
    return this.result(this.call('Read', { file_path: this.path(file), offset, limit }), { type: 'text', file: shown });
  }

  /** With `late`, the backup is taken after the edit, as some clients did. */
  edit(file, oldString, newString, { late = false } = {}) {
    const id = this.call('Edit', { file_path: this.path(file), old_string: oldString, new_string: newString });
    const originalFile = this.disk.get(file);
    if (!late) this.#track(file);
    this.disk.set(file, originalFile.replace(oldString, newString));
    this.result(id, { filePath: this.path(file), oldString, newString, originalFile, replaceAll: false });
    if (late) this.#track(file);
    return id;
  }

  write(file, content) {
    const id = this.call('Write', { file_path: this.path(file), content });
    const originalFile = this.disk.get(file) ?? null;
    this.#track(file);
    this.disk.set(file, content);
    return this.result(id, {
      type: originalFile === null ? 'create' : 'update',
      filePath: this.path(file),
      content,
      originalFile,
    });
  }

  /** Calls made inside `work` are the subagent's. */
  subagent(description, work) {
    const id = this.call('Agent', { description, prompt: description });
    const main = this.#thread;
    const agentId = `a${hex(this.#id('agent')).slice(0, 16)}`;
    this.#thread = { records: [], last: null, agentId };
    this.agents.set(agentId, this.#thread.records);
    this.add({ type: 'user', message: { role: 'user', content: description } });
    work();
    this.reply();
    this.#thread = main;
    this.result(id, { status: 'completed', agentId });
    return agentId;
  }

  /** Nothing is recorded until the next prompt, except the opening of the menu. */
  rewind(target, { code = true, conversation = true, menu = true } = {}) {
    if (menu)
      this.history.push({
        display: '/rewind',
        timestamp: Date.parse(this.#tick()),
        project: this.project,
        sessionId: this.id,
      });
    for (const [file, first] of code ? this.#first : []) {
      const { content } = this.#snapshots.get(target).get(file) ?? first;
      this.#apply({ [file]: content ?? null });
    }
    if (conversation) this.#thread.last = this.#parents.get(target);
    this.#forked = conversation;
    return this;
  }

  /** Writes the session into a config folder, and returns the path of its transcript. */
  save(folder) {
    const base = join(folder, 'projects', this.project.replace(/[^a-zA-Z0-9]/g, '-'), this.id);
    for (const [id, records] of this.agents) put(join(base, 'subagents', `agent-${id}.jsonl`), jsonl(records));
    for (const [name, content] of this.backupFiles) put(join(folder, 'file-history', this.id, name), content);
    const path = put(`${base}.jsonl`, jsonl(this.records));
    writeFileSync(join(folder, 'history.jsonl'), jsonl(this.history), { flag: 'a' });
    return path;
  }

  #apply(writes) {
    for (const [file, content] of Object.entries(writes)) {
      if (content === null) this.disk.delete(file);
      else this.disk.set(file, content);
    }
  }

  #diff(writes) {
    const where = (test) => Object.keys(writes).filter(test).map(this.path);
    const files = Object.entries(writes)
      .slice(0, 5)
      .map(([file, content]) => ({
        filePath: this.path(file),
        hunks: structuredPatch(file, file, this.disk.get(file) ?? '', content ?? '', '', '', { context: 3 }).hunks,
        created: this.disk.has(file) ? undefined : true,
        deleted: content === null ? true : undefined,
      }));
    const changedFiles = where(() => true);
    const [createdFiles, deletedFiles] = [
      where((file) => !this.disk.has(file)),
      where((file) => writes[file] === null),
    ];
    return { files, moreFiles: changedFiles.length - files.length, changedFiles, createdFiles, deletedFiles };
  }

  #backUp(file) {
    const content = this.disk.get(file);
    const version = (this.#latest.get(file)?.entry.version ?? 0) + 1;
    const backupFileName = content === undefined ? null : `${hex(file).slice(0, 16)}@v${version}`;
    if (backupFileName) this.backupFiles.set(backupFileName, content);
    this.#latest.set(file, { content, entry: { backupFileName, version, backupTime: this.#tick() } });
    return this.#latest.get(file);
  }

  #track(file) {
    if (!this.checkpoints || this.#thread.agentId || this.#first.has(file)) return;
    const backup = this.#backUp(file);
    this.#first.set(file, backup);
    this.records.push({
      type: 'file-history-delta',
      snapshotMessageId: this.#prompt,
      trackingPath: file,
      backup: backup.entry,
    });
  }

  #snapshot(messageId) {
    for (const [file, { content }] of this.#latest) if (content !== this.disk.get(file)) this.#backUp(file);
    this.#snapshots.set(messageId, new Map(this.#latest));
    const trackedFileBackups = Object.fromEntries([...this.#latest].map(([file, { entry }]) => [file, entry]));
    this.records.push({
      type: 'file-history-snapshot',
      messageId,
      snapshot: { messageId, trackedFileBackups, timestamp: this.#tick() },
    });
  }
}
