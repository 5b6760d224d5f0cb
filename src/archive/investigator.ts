// Opens the investigation of a stored session, and finds the other sessions that bear on it.

import { attempt } from '../attempt.js';
import { Failure } from '../failure.js';
import type { Span } from '../history/types.js';
import { Investigation, type Respelling } from '../investigation/investigation.js';
import { sessionsOf } from '../session/session.js';
import type { Relocation } from '../sources/project/relocation.js';
import type { Database } from './database/connect.js';
import { familyFinder } from './families.js';
import { memberReader } from './members.js';

/** Each is analysed again, which takes time. What others did still shows in the files as they are now. */
const MOST_OTHERS = 20;
const MOST_KEPT_OPEN = 50;

const CONFIG_FOLDER = `SELECT f.config_folder FROM fact_calls c JOIN sources f ON f.id = c.source WHERE c.session =`;

// Sessions on two machines never touch each other's files. The same path in two config folders that were named with
// --dir is taken to be on two machines as well.
const OTHERS = `
  SELECT o.session_id FROM derived_sessions s JOIN derived_sessions o ON o.machine = s.machine AND o.session <> s.session
  WHERE s.session_id = :session AND o.ended_at >= :from AND o.started_at <= :to
    AND EXISTS (
      SELECT 1 FROM derived_changes x
      WHERE x.session = o.session AND x.at BETWEEN :from AND :to AND x.scope IN ('project', 'outside')
        AND (instr(coalesce(x.path, o.project) || '/', s.project || '/') = 1
          OR (x.target <> 'file' AND instr(s.project, o.project || '/') = 1)
          OR EXISTS (SELECT 1 FROM derived_changes own WHERE own.path = x.path AND own.session = s.session)))
    AND coalesce((${CONFIG_FOLDER} o.session) = (${CONFIG_FOLDER} s.session), 1)
  ORDER BY max(0, unixepoch(o.started_at) - unixepoch(:near), unixepoch(:near) - unixepoch(o.ended_at)), o.session_id
  LIMIT :most`;

// The recorder believes for ten minutes that a silent session is still at work.
const NEIGHBOUR = `
  SELECT 1 FROM derived_sessions s JOIN derived_sessions o USING (machine, project)
  WHERE s.session_id = ? AND o.session <> s.session
    AND unixepoch(o.ended_at) + 600 >= unixepoch(s.started_at) AND o.started_at <= s.ended_at`;

export class Investigator {
  private readonly open = new Map<string, Investigation>();
  private readonly familyOf;
  private readonly membersOf;
  private readonly selectOthers;

  constructor(
    private readonly db: Database,
    private readonly respell?: Respelling,
    relocation?: Relocation,
  ) {
    this.familyOf = familyFinder(db);
    this.membersOf = memberReader(db, relocation);
    this.selectOthers = db.prepare(OTHERS).pluck();
  }

  of(sessionId: string): Investigation {
    const known = this.open.get(sessionId);
    if (known) return known;
    const key = this.db.prepare('SELECT id FROM session_keys WHERE session_id = ?').pluck().get(sessionId) as number;
    const session = sessionsOf(this.membersOf(this.familyOf(key))).find((member) => member?.id === sessionId);
    if (!session) throw new Failure(`The session ${sessionId} was just changed by another run. Try again.`);
    if (this.open.size === MOST_KEPT_OPEN) this.open.clear();
    const investigation = new Investigation(session, this.respell);
    this.open.set(sessionId, investigation);
    return investigation;
  }

  /** Whether the archive has another session that was open in the project at the time, whatever that did. */
  hasNeighbour(session: string): boolean {
    return this.db.prepare(NEIGHBOUR).get(session) !== undefined;
  }

  /** The sessions that changed files in the same place in the span, those nearest in time to `near` first. */
  othersOf(session: string, { from, to }: Span, near = to, most = MOST_OTHERS): Investigation[] {
    const ids = this.selectOthers.all({ session, from, to, near, most }) as string[];
    // One that cannot be analysed is reported at ingest, and must not keep the others from being asked about.
    return ids.flatMap((id) => attempt(() => this.of(id)) ?? []);
  }
}
