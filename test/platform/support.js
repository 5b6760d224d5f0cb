// A machine with no shell, as Windows has none. What a command really does is given as a function.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { LiveSession, Machine, tick } from '../recorder/support.js';
import { put } from '../support/session.js';

export class PlainMachine extends Machine {
  sh(work) {
    tick();
    work();
    tick();
  }

  /** A function that writes these files. Null removes a file or a folder. */
  writing = (files) => () => {
    for (const [name, content] of Object.entries(files)) {
      if (content === null) rmSync(join(this.project, name), { recursive: true });
      else put(join(this.project, name), content);
    }
  };

  git(...args) {
    const user = ['-c', 'user.name=Ann', '-c', 'user.email=ann@example.com'];
    execFileSync('git', [...user, ...args], { cwd: this.project, env: this.env, stdio: 'pipe' });
  }

  /** The text of each file, by its name with forward slashes. */
  files() {
    const names = readdirSync(this.project, { recursive: true }).map((name) => name.replaceAll('\\', '/'));
    const files = names.filter((name) => !name.startsWith('.git/') && statSync(join(this.project, name)).isFile());
    return Object.fromEntries(files.map((name) => [name, readFileSync(join(this.project, name), 'utf8')]));
  }
}

/** A session of which there is only the transcript. */
export class UnrecordedSession extends LiveSession {
  constructor(machine) {
    super(machine, { hasMod: false });
  }

  fire() {}
}
