// The user at the keyboard. A story says what they do, and this notes what the disk does meanwhile.
import { execFile, execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { clientCommand, clientEnvironment, clientFiles } from './client.js';
import * as menu from './rewind-menu.js';
import { ScriptedApi } from './scripted-api.js';
import { GIT_INIT } from './story-kit.js';
import { Terminal, until } from './terminal.js';
import { changed, HOME, readTree } from './tree.js';

const BUSY = /esc to interrupt|Compacting|Summarizing/i;
const TURN_MS = 90_000;

export class Session {
  /** For each rewind, what was chosen and asked. */
  rewinds = [];
  /** For each rewind, the files at its prompt and after it. */
  trees = [];
  timeline = [];
  screens = [];
  /** The one that the user is typing in. */
  terminal = null;
  sleep = sleep;
  until = until;
  #mode;
  #apiUrl;
  #lastTree;
  /** For each prompt, the files when it was sent, and what others have changed since. */
  #sent = new Map();

  constructor(project, mode) {
    this.project = `${HOME}/${project}`;
    this.api = new ScriptedApi(this.project);
    this.#mode = mode;
  }

  async setUp({ files, setup, settings, git = true }) {
    fs.mkdirSync(this.project, { recursive: true });
    for (const [name, content] of Object.entries(files)) this.put(name, content);
    if (setup) this.shell(setup);
    if (git) this.shell(GIT_INIT);
    for (const [name, content] of Object.entries(clientFiles(this.project, settings))) this.put(name, content);
    if (this.#mode.recorder) this.shell('ccsleuth recorder install --yes');
    this.#apiUrl = await this.api.listen();
    this.#lastTree = readTree();
  }

  put(name, content) {
    const file = path.resolve(this.project, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, content);
  }

  shell(command) {
    return execFileSync('bash', ['-ec', command], { cwd: this.project, encoding: 'utf8' });
  }

  note(event, detail = {}) {
    const tree = readTree();
    this.timeline.push({ at: new Date().toISOString(), event, ...detail, disk_changed: changed(this.#lastTree, tree) });
    this.#lastTree = tree;
  }

  async keepScreen(label) {
    const text = await this.terminal.screen();
    this.screens.push(`===== ${label}\n${text.replace(/\n{3,}/g, '\n\n')}`);
  }

  async idle() {
    let calmLooks = 0;
    const isCalm = async () => {
      calmLooks = this.api.inFlight > 0 || (await this.terminal.shows(BUSY)) ? 0 : calmLooks + 1;
      return calmLooks >= 4;
    };
    await until('the client to be idle', isCalm, TURN_MS);
  }

  /** Starts the client in a new terminal, and gives that terminal. */
  async start({ mode = 'bypassPermissions', args = [], env = {} } = {}) {
    this.terminal = new Terminal();
    const command = [...clientCommand(), '--permission-mode', mode, ...args];
    await this.terminal.open(command, this.project, { ...clientEnvironment(this.#apiUrl), ...env });
    await this.terminal.waitFor(/for shortcuts|shift\+tab|mode on/i);
    await sleep(700);
    await this.keepScreen(`start ${args.join(' ')}`);
    this.note('start', { terminal: this.terminal.name, mode, args, env });
    return this.terminal;
  }

  async exit() {
    await this.terminal.clearInput();
    await this.terminal.enter('/exit');
    await this.#waitForExit();
  }

  /** Leaves with Ctrl-C, which unlike /exit submits nothing. */
  async quit() {
    await this.terminal.clearInput();
    await this.terminal.press('C-c', 'C-c');
    await this.#waitForExit();
  }

  async #waitForExit() {
    await until('the exit', async () => {
      if (await this.terminal.shows(/1\. Exit (and stop|anyway)/)) await this.terminal.press('Enter');
      return this.terminal.hasEnded();
    });
    this.note('exit', { terminal: this.terminal.name });
    this.terminal = null;
  }

  async #submit(text) {
    await this.terminal.clearInput();
    this.#sent.set(text, { tree: readTree(), others: [] });
    if (text.startsWith('!')) await this.terminal.press('!');
    await this.terminal.enter(text.replace(/^!/, ''));
  }

  /** Sends a prompt, which the model answers with these steps, and does not wait for the end. */
  async send(text, ...steps) {
    const script = this.api.script(text, steps);
    await this.#submit(text);
    await until('the first request', () => script.started);
    return script;
  }

  /** Runs one prompt with `claude -p`, and gives the result that it printed. */
  async headless(text, ...steps) {
    this.api.script(text, steps);
    const [program, ...first] = clientCommand();
    const args = [...first, '-p', text, '--permission-mode', 'bypassPermissions', '--output-format', 'json'];
    const running = promisify(execFile)(program, args, { cwd: this.project, env: clientEnvironment(this.#apiUrl) });
    running.child.stdin.end();
    const { stdout } = await running;
    this.note('headless', { text });
    return JSON.parse(stdout);
  }

  async finish(script) {
    await until(`the end of "${script.prompt}"`, () => script.done, TURN_MS);
    await this.idle();
    await this.keepScreen(script.prompt);
    this.note('prompt', { text: script.prompt });
  }

  async prompt(text, ...steps) {
    await this.finish(await this.send(text, ...steps));
  }

  /** Waits for a subagent, and for the main conversation to react to it. */
  async waitForScript(prompt) {
    await until(`the end of "${prompt}"`, () => this.api.scripts.get(prompt).done);
    await sleep(1500);
    await this.idle();
    this.note('subagent finished', { text: prompt });
  }

  /** A slash command, or a shell command after `!`. */
  async command(text) {
    await this.#submit(text);
    await sleep(900);
    await this.idle();
    await this.keepScreen(text);
    this.terminal.holdsOldInput = true;
    this.note('command', { text });
  }

  async interrupt() {
    await this.terminal.press('Escape');
    await this.idle();
    await this.keepScreen('interrupt');
    this.terminal.holdsOldInput = true;
    this.note('interrupt');
  }

  async permit(allow) {
    await this.terminal.waitFor(/Do you want to/);
    await sleep(700);
    await this.keepScreen('permission');
    await this.terminal.press(allow ? 'Enter' : 'Escape');
    await sleep(400);
  }

  /** Something that happens in another window, which the client never sees. */
  outside(command) {
    this.shell(command);
    this.note('outside', { command });
  }

  /** The user's own work, in an editor or another shell. */
  byHand(command) {
    return this.#asOthersWork(() => this.outside(command));
  }

  /** One prompt of the session in another terminal. */
  async promptIn(terminal, text, ...steps) {
    const own = this.terminal;
    this.terminal = terminal;
    await this.#asOthersWork(() => this.prompt(text, ...steps));
    this.terminal = own;
  }

  /** A rewind to an earlier prompt should keep such work, and so should a recovery. */
  async #asOthersWork(work) {
    const earlierPrompts = [...this.#sent.values()];
    const before = readTree();
    await work();
    const after = readTree();
    const changes = changed(before, after).map((file) => ({ file, before: before[file], after: after[file] }));
    for (const { others } of earlierPrompts) others.push(...changes);
  }

  async #chooseRewind(prompt, wanted) {
    const { terminal } = this;
    await terminal.clearInput();
    await terminal.enter('/rewind');
    await menu.selectPrompt(terminal, prompt);
    await terminal.press('Enter');
    const choice = await menu.selectOption(terminal, wanted);
    await this.keepScreen('rewind: confirm');
    return choice;
  }

  /** Starts a rewind, and presses Esc at ccsleuth's question. Without the recorder there is none, so nothing is done. */
  async cancelRewind(prompt) {
    if (!this.#mode.recorder) return;
    await this.#chooseRewind(prompt, menu.BOTH);
    const before = readTree();
    await this.terminal.press('Enter');
    if (!(await menu.readQuestion(this.terminal))) throw new Error('there was no question to cancel');
    await this.keepScreen('rewind: question');
    await this.terminal.press('Escape');
    await this.terminal.waitFor(/Not rewound/);
    if (changed(before, readTree()).length > 0) throw new Error('a cancelled rewind changed files');
  }

  async rewind(prompt, wanted = menu.BOTH) {
    const { terminal } = this;
    const choice = await this.#chooseRewind(prompt, wanted);

    const at = new Date().toISOString();
    await terminal.press('Enter');
    await sleep(1000);
    const offer = this.#mode.recorder ? await menu.readQuestion(terminal) : null;
    if (offer) {
      await this.keepScreen('rewind: question');
      await menu.answerQuestion(terminal, this.#mode.accepts && !menu.keepsCode(choice));
    }
    await this.idle();
    await this.keepScreen('rewind: after');

    const { tree, others } = this.#sent.get(prompt);
    this.rewinds.push({ target_prompt: prompt, ...choice, at, offer });
    this.trees.push({ target_prompt: prompt, at_prompt: tree, others: [...others], after_rewind: readTree() });
    await menu.closeDialogs(terminal);
    terminal.holdsOldInput = true;
    this.note('rewind', { target: prompt, option: choice.option });
  }

  /** Counts what the undone prompts' background work wrote after the last rewind as left behind by it. */
  settleRewind() {
    const trees = this.trees.at(-1);
    const now = readTree();
    this.rewinds.at(-1).written_after_rewind = changed(trees.after_rewind, now);
    trees.after_rewind = now;
    this.note('background work finished');
  }
}
