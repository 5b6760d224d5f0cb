// Writes the database of the current format that test/release/formats.test.js opens. Run it once for each migration.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import Database from 'better-sqlite3';
import { dump, fixtureSessions } from '../test/support/stories.js';

const folder = mkdtempSync(join(tmpdir(), 'ccsleuth-fixture-'));
const sessions = fixtureSessions();
const [session] = sessions;
// One of each kind of fact that the first format lacked.
const hook = { type: 'hook_progress', hookName: 'PreToolUse:Bash', command: 'audit.sh' };
session.add({ type: 'progress', toolUseID: session.bash('make', { error: 'Exit code 2' }), data: hook });
session.add({ type: 'attachment', attachment: { type: 'queued_command', prompt: 'Stop there' } });
session.records.push({ type: 'custom-title', customTitle: 'A fixture', sessionId: session.id });
session.bash('psql postgres://ann:k7Qw2ZxLp9Vb@db.internal/shop');
for (const each of sessions) each.save(join(folder, 'config'));

const path = join(folder, 'fixture.db');
const ingest = ['ingest', '--dir', join(folder, 'config'), '--db', path, '--as', 'ann@laptop'];
execFileSync(process.execPath, ['dist/main.js', ...ingest], { env: { HOME: folder } });
const db = new Database(path);
const neutral = (column) => `${column} = '/home/ann/.claude' || substr(${column}, instr(${column}, '/config') + 7)`;
db.exec(`
  UPDATE sources SET ${neutral('path')}, ${neutral('config_folder')}, gone = 1;
  UPDATE machine_folders SET ${neutral('folder')};
  UPDATE settings SET value = 'ann@laptop' WHERE name = 'machine';
  VACUUM`);
db.close();

const migrations = readdirSync('migrations').sort();
const name = `test/release/format-${migrations.length}`;
const migration_sha256 = createHash('sha256')
  .update(readFileSync(`migrations/${migrations.at(-1)}`))
  .digest('hex');
const views = Object.fromEntries(
  Object.entries(dump(path)).map(([view, rows]) => [view, rows.map((row) => JSON.parse(row))]),
);
writeFileSync(`${name}.db.gz`, gzipSync(readFileSync(path)));
writeFileSync(`${name}.json`, `${JSON.stringify({ migration_sha256, views }, null, 2)}\n`);
rmSync(folder, { recursive: true });
