// A user's own config folder and data folder, which is the only history that the archive keeps files of.
import { existsSync, readdirSync, readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { run, tempDir } from './cli.js';
import { DATA_FOLDER } from './home.js';

export const filesUnder = (folder) =>
  (existsSync(folder) ? readdirSync(folder, { recursive: true }) : [])
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile());

export function age(path, days) {
  const seconds = Date.now() / 1000 - days * 86_400;
  utimesSync(path, seconds, seconds);
}

export function ownHistory(...sessions) {
  const home = tempDir();
  const [config, data] = [join(home, '.claude'), join(home, DATA_FOLDER)];
  const env = { HOME: home, CLAUDE_CONFIG_DIR: config };
  const attempt = (...args) => run(args, { env });
  const text = (...args) => {
    const { status, stdout, stderr } = attempt(...args);
    if (status !== 0) throw new Error(`ccsleuth ${args.join(' ')} exited with ${status}: ${stderr}`);
    return stdout;
  };
  const kept = join(data, 'kept');
  const unpacked = (path) => (path.endsWith('.gz') ? gunzipSync(readFileSync(path)) : readFileSync(path));
  return {
    ...{ config, data, kept, attempt, text },
    files: sessions.map((session) => session.save(config)),
    json: (...args) => JSON.parse(text(...args, '--json')),
    keeps: (word) => filesUnder(kept).some((path) => unpacked(path).includes(word)),
    /** What Claude Code does after 30 days. */
    cleanUp() {
      for (const name of ['projects', 'file-history']) rmSync(join(config, name), { recursive: true, force: true });
    },
  };
}
