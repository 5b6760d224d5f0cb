// The folder in which stories are played: the clients, a copy of ccsleuth, and a recording of each story in each mode.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { inSandbox } from './sandbox.js';

export const CLIENT_VERSION = '2.1.358';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

export class WorkFolder {
  #folder;
  #product;

  /** ccsleuth is copied, so that a build in the meantime does not disturb a long run. */
  constructor(folder) {
    this.#folder = resolve(folder);
    this.#product = join(this.#folder, 'scratch', 'product');
    fs.rmSync(this.#product, { recursive: true, force: true });
    fs.mkdirSync(join(this.#product, 'node_modules'), { recursive: true });
    const { files } = JSON.parse(fs.readFileSync(join(ROOT, 'package.json'), 'utf8'));
    for (const entry of [...files, 'package.json', 'bench']) {
      fs.cpSync(join(ROOT, entry), join(this.#product, entry), { recursive: true });
    }
  }

  #client = (version) => join(this.#folder, 'scratch', 'clients', version);
  #recording = ({ story, mode }) => join(this.#folder, mode, story);

  #mounts(run, result) {
    const modules = join(ROOT, 'node_modules');
    return { client: this.#client(run.version), product: this.#product, modules, result };
  }

  /** This is the only step that uses the network. */
  installClient(version) {
    const folder = this.#client(version);
    if (fs.existsSync(join(folder, 'node_modules'))) return;
    fs.mkdirSync(folder, { recursive: true });
    const options = ['--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund'];
    execFileSync('npm', ['install', ...options, `@anthropic-ai/claude-code@${version}`]);
  }

  hasRecording(run) {
    return fs.existsSync(this.#recording(run));
  }

  /** Only a story that was played to its end becomes a recording. */
  async play(run) {
    const recording = this.#recording(run);
    const draft = join(this.#folder, 'scratch', 'unfinished', run.mode, run.story);
    for (const old of [recording, draft]) fs.rmSync(old, { recursive: true, force: true });
    for (const folder of [dirname(recording), draft]) fs.mkdirSync(folder, { recursive: true });
    try {
      await inSandbox(this.#mounts(run, draft), 'play.js', run.story, run.mode);
    } catch (error) {
      throw new Error(`${error.stderr || error.message}What was on screen is in ${draft}`);
    }
    fs.renameSync(draft, recording);
  }

  /** Fails if `claude plugin validate` does. */
  validatePlugin(version) {
    const result = join(this.#folder, 'scratch', 'validation');
    fs.mkdirSync(result, { recursive: true });
    return inSandbox(this.#mounts({ version }, result), 'validate-plugin.js');
  }

  async score(run) {
    return JSON.parse(await inSandbox(this.#mounts(run, this.#recording(run)), 'score.js'));
  }
}
