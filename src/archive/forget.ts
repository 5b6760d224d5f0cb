// Removes sessions for good, together with the copies that forks hold of their records.

import type { SessionFacts } from '../session/facts.js';
import { Family } from '../session/family.js';
import type { OwnerChoice } from '../session/ownership.js';
import { ALL_KINDS, type AnyKind } from '../sources/kinds.js';
import { recordKey } from '../sources/records/record-key.js';
import { columnOf } from './database/columns.js';
import type { Database } from './database/connect.js';
import { noteNeedToWipe } from './database/wipe.js';
import { derivedWriter } from './derived/write.js';
import { namesOf, ownNameOf } from './facts/names.js';
import { factReader, kindReader } from './facts/read.js';
import { familyFinder } from './families.js';

type Row = Record<string, unknown>;

const COPIED_KINDS = ALL_KINDS.filter(([, kind]) => kind.knownBy);

/**
 * A record that other sessions hold too goes from them only if it is certain that they copied it. Where that is not
 * known, it stays there and is listed by `keptCopies`, unless `withCopies` says to remove it. The forks must then be
 * derived again, and the file wiped.
 */
export function forgetSessions(db: Database, sessionIds: string[], withCopies: boolean): void {
  db.transaction(() => {
    const markForgotten = db.prepare('UPDATE session_keys SET forgotten = 1 WHERE session_id = ? RETURNING id').pluck();
    const keys = new Set(sessionIds.map((id) => markForgotten.get(id) as number));
    const relatives = noteRecordsToForget(db, keys);
    if (withCopies) for (const holder of releaseKeptCopies(db, keys)) relatives.add(holder);
    removeSessions(db, keys);
    removeForgottenRecords(db, relatives);
    noteNeedToWipe(db);
  }).immediate();
}

/** Returns the keys of the sessions that share records with those to be forgotten. */
function noteRecordsToForget(db: Database, keys: Set<number>): Set<number> {
  const forgetRecord = db.prepare('INSERT OR IGNORE INTO forgotten_records VALUES (?)');
  const keepCopy = db.prepare('INSERT OR IGNORE INTO kept_copies VALUES (?, ?, ?)');
  const familyOf = familyFinder(db);
  const read = factReader(db);
  const seen = new Set<number>();
  for (const key of keys) {
    if (seen.has(key)) continue;
    const members = familyOf(key).map(read);
    for (const member of members) seen.add(member.key);
    const family = new Family(members);
    for (const facts of members.filter((member) => keys.has(member.key))) {
      for (const [name, kind] of COPIED_KINDS) {
        for (const row of facts[name] as unknown as Row[]) {
          const record = recordKey(ownNameOf(kind, row));
          const contenders = possibleAuthors(family.claimTo(ownNameOf(kind, row))) ?? [facts];
          const staying = contenders.filter((contender) => !keys.has(contender.key));
          if (staying.length === 0) forgetRecord.run(record);
          else if (contenders.includes(facts))
            for (const holder of staying) keepCopy.run(facts.key, holder.key, record);
        }
      }
    }
  }
  return new Set([...seen].filter((key) => !keys.has(key)));
}

/** A guess at the owner is trusted if the archive already had that session before any of the others turned up. */
function possibleAuthors(claim: OwnerChoice | undefined): SessionFacts[] | undefined {
  if (!claim) return undefined;
  const { owner, contenders } = claim;
  return contenders.every((other) => other === owner || other.firstRead > owner.firstRead) ? [owner] : contenders;
}

/** Returns the keys of the sessions that hold them. */
function releaseKeptCopies(db: Database, keys: Set<number>): number[] {
  const forgetRecords = db.prepare(
    'INSERT OR IGNORE INTO forgotten_records SELECT record FROM kept_copies WHERE forgotten = ?',
  );
  const release = db.prepare('DELETE FROM kept_copies WHERE forgotten = ? RETURNING holder').pluck();
  const familyOf = familyFinder(db);
  const holders = new Set<number>();
  for (const key of keys) {
    forgetRecords.run(key);
    for (const holder of release.all(key) as number[]) {
      if (!holders.has(holder)) for (const member of familyOf(holder)) holders.add(member);
    }
  }
  return [...holders];
}

function removeSessions(db: Database, keys: Set<number>): void {
  const tables = db.prepare("SELECT name FROM sqlite_schema WHERE type = 'table' AND name GLOB 'fact_*'").pluck().all();
  const deletes = tables.map((table) => db.prepare(`DELETE FROM ${table} WHERE session = ?`));
  deletes.push(db.prepare('DELETE FROM kept_copies WHERE holder = ?'));
  const writeRows = derivedWriter(db);
  for (const key of keys) {
    for (const statement of deletes) statement.run(key);
    writeRows(key, {});
  }
}

function removeForgottenRecords(db: Database, sessions: Set<number>): void {
  const forgotten = new Set(db.prepare('SELECT record FROM forgotten_records').pluck().all());
  for (const [, kind] of COPIED_KINDS) {
    const read = kindReader(db, kind);
    const remove = rowRemover(db, kind);
    for (const session of sessions) {
      for (const row of read(session)) {
        if (namesOf(kind, (field) => row[field]).some((name) => forgotten.has(name))) remove(session, row);
      }
    }
  }
  const writeRows = derivedWriter(db);
  const markStale = db.prepare('UPDATE session_keys SET stale = NOT forgotten WHERE id = ?');
  for (const session of sessions) {
    writeRows(session, {});
    markStale.run(session);
  }
}

function rowRemover(db: Database, { table, columns }: AnyKind): (session: number, row: Row) => void {
  const keys = Object.keys(columns).filter((field) => columns[field] === 'key');
  const remove = db.prepare(
    `DELETE FROM ${table} WHERE session = ? AND (${keys.map(columnOf)}) = (${keys.map(() => '?')})`,
  );
  return (session, row) => remove.run(session, ...keys.map((field) => row[field]));
}

export interface KeptCopies {
  /** The session that was forgotten. */
  session_id: string;
  kept_in: string;
  records: number;
}

export function keptCopies(db: Database): KeptCopies[] {
  const sql = `SELECT f.session_id, h.session_id AS kept_in, count(*) AS records
    FROM kept_copies k JOIN session_keys f ON f.id = k.forgotten JOIN session_keys h ON h.id = k.holder
    GROUP BY 1, 2 ORDER BY 1, 2`;
  return db.prepare(sql).all() as KeptCopies[];
}
