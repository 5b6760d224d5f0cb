// Writes samples/: a synthetic config folder in which Bash-first arrives in the last of three months.
// Usage: node scripts/make-samples.js [FOLDER]
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { randomLcg } from 'd3-random';
import { put, Session } from '../test/support/session.js';
import { everydaySession, PROJECTS, sessionOptions } from './samples/everyday.js';
import { incidents } from './samples/incidents.js';

const folder = process.argv[2] ?? fileURLToPath(new URL('../samples', import.meta.url));
for (const name of ['projects', 'file-history', 'history.jsonl'])
  rmSync(join(folder, name), { recursive: true, force: true });

const random = randomLcg(0.42);
const DAY_MS = 24 * 3600 * 1000;
const FIRST_DAY = Date.UTC(2026, 8, 1, 9);

let serial = 0;
for (let day = 0; day <= 90; day += 2) {
  const start = new Date(FIRST_DAY + day * DAY_MS + Math.floor(random() * 6) * 3600_000).toISOString();
  everydaySession(PROJECTS[serial++ % PROJECTS.length], start, random).save(folder);
}
const open = (name, project, start, files) => new Session(name, { ...sessionOptions(project, start, random), files });
for (const session of incidents(open)) session.save(folder);

const settings = {
  env: { CLAUDE_CODE_THRIFTY_SONIC: 'none' },
  hooks: { PostToolUse: [{ matcher: 'Edit|Write', hooks: [{ type: 'command', command: 'npm run format' }] }] },
};
put(join(folder, 'settings.json'), `${JSON.stringify(settings, null, 2)}\n`);
