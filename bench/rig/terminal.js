// A terminal in tmux: its keyboard and its screen.
import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';

const tmux = async (...args) => (await promisify(execFile)('tmux', ['-u', '-L', 'rig', ...args])).stdout;

export const squash = (text) => text.replace(/\s+/g, ' ').trim();

export async function until(what, test, ms = 40_000) {
  const end = Date.now() + ms;
  while (!(await test())) {
    if (Date.now() > end) throw new Error(`timed out waiting for ${what}`);
    await sleep(120);
  }
}

export class Terminal {
  static #opened = 0;
  name = `t${++Terminal.#opened}`;
  /** A rewind, an early Esc or a blocking hook puts the old prompt back in the input box. */
  holdsOldInput = false;

  /** Runs a program with this environment alone. Its last screen stays when it ends. */
  async open(command, cwd, env) {
    const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
    const session = ['new-session', '-d', '-s', this.name, '-x', '104', '-y', '60', '-c', cwd];
    await tmux(...session, 'env', '-i', ...variables, ...command, ';', 'set-option', '-g', 'remain-on-exit', 'on');
  }

  screen() {
    return tmux('capture-pane', '-p', '-t', this.name);
  }

  async shows(pattern) {
    return pattern.test(await this.screen());
  }

  waitFor(pattern, ms) {
    return until(pattern, () => this.shows(pattern), ms);
  }

  async hasEnded() {
    return (await tmux('display', '-p', '-t', this.name, '#{pane_dead}')).trim() === '1';
  }

  async press(...keys) {
    for (const key of keys) {
      await tmux('send-keys', '-t', this.name, key);
      await sleep(180);
    }
  }

  async enter(text) {
    await tmux('send-keys', '-t', this.name, '-l', text);
    await until('typed text', async () => squash(await this.screen()).includes(text.slice(-20)));
    await sleep(250);
    await this.press('Enter');
  }

  async clearInput() {
    if (!this.holdsOldInput) return;
    await this.press('C-e', 'C-u');
    await sleep(500);
    this.holdsOldInput = false;
  }
}
