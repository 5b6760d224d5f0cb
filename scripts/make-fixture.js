// Writes the database of the current format that test/release/formats.test.js opens. Run it once for each migration.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import Database from 'better-sqlite3';
import { busySession, dump, forkOf } from '../test/support/stories.js';

const folder = mkdtempSync(join(tmpdir(), 'ccsleuth-fixture-'));
const session = busySession('fixture', { bashFirst: true, diffs: true });
const fork = forkOf(session, 'fixture fork');
fork.prompt('Go another way');
fork.bash('cat > e.txt <<END\nfive\nEND');
session.rewind(null, { code: false, conversation: false }).records.push('no record');
for (const each of [session, fork]) each.save(join(folder, 'config'));

const path = join(folder, 'fixture.db');
execFileSync(process.execPath, ['dist/main.js', 'ingest', '--dir', join(folder, 'config'), '--db', path], {
  env: { HOME: folder },
});
const db = new Database(path);
const neutral = (column) => `${column} = '/home/ann/.claude' || substr(${column}, instr(${column}, '/config') + 7)`;
db.exec(`UPDATE sources SET ${neutral('path')}, ${neutral('config_folder')}, gone = 1; VACUUM`).close();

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
