// What other sessions did to a path, which a restore in this one would wipe out.

import type { FullHistory } from '../analysis/rewind/history.js';
import { groupBy } from '../collections.js';
import { foldersAbove } from '../model/paths.js';
import { matcherOf } from '../model/pattern.js';
import type { Database } from './connect.js';

// Sessions on two machines never touch each other's files. The same path in two config folders that were named with
// --dir is taken to be on two machines as well.
const OTHERS = `FROM derived_steps x CROSS JOIN derived_sessions s ON s.session = x.session
  CROSS JOIN fact_calls c ON c.id = x.call CROSS JOIN sources f ON f.id = c.source
  WHERE x.listed AND x.session <> :key AND x.evidence <> 'possible' AND x.at > :since AND x.at < :until
    AND s.machine = :machine AND coalesce(f.config_folder = :config, 1)
    AND NOT EXISTS (SELECT 1 FROM fact_calls mine WHERE mine.call_id = c.call_id AND mine.session = :key)`;

interface OnPath {
  session: number;
  call: number;
  before: number;
  after: number;
}

interface OnPattern {
  call: number;
  path: string;
}

export function otherWorkReader(db: Database): (key: number) => FullHistory['otherWork'] {
  const originOf = db.prepare(
    `SELECT session AS key, machine,
       (SELECT min(f.config_folder) FROM fact_calls c JOIN sources f ON f.id = c.source WHERE c.session = s.session) AS config
     FROM derived_sessions s WHERE session = ?`,
  );
  const onPath = db.prepare(
    `SELECT x.session, x.call, x.content_before AS before, x.content_after AS after ${OTHERS}
       AND x.path = :path ORDER BY x.at, c.call_id`,
  );
  const onPatterns = db.prepare(
    `SELECT x.call, x.path ${OTHERS} AND x.base = :folder AND x.scope IN ('project', 'outside')
     ORDER BY x.at DESC, c.call_id`,
  );

  return (key) => {
    const origin = originOf.get(key) as object;
    // Many files share a folder, and a rewind asks about all of them for the same time.
    const patternsByQuestion = new Map<string, { call: number; matches: (path: string) => boolean }[]>();
    function patternsIn(folder: string, since: string, until: string) {
      const question = `${since} ${until} ${folder}`;
      let patterns = patternsByQuestion.get(question);
      if (!patterns) {
        const rows = onPatterns.all({ ...origin, folder, since, until }) as OnPattern[];
        patterns = rows.map(({ call, path }) => ({ call, matches: matcherOf(path) }));
        patternsByQuestion.set(question, patterns);
      }
      return patterns;
    }

    return (path, since, until) => {
      const named = lastLastingChange(onPath.all({ ...origin, path, since, until }) as OnPath[]);
      if (named) return { call: named.call, sure: true };
      for (const folder of foldersAbove(path)) {
        const pattern = patternsIn(folder, since, until).find(({ matches }) => matches(path));
        if (pattern) return { call: pattern.call, sure: false };
      }
      return undefined;
    };
  };
}

/** A session that put the file back as it found it has nothing to lose. */
function lastLastingChange(steps: OnPath[]): OnPath | undefined {
  const lasting = new Set<OnPath | undefined>();
  for (const own of groupBy(steps, (step) => step.session).values()) {
    if (own.length === 1 || own[0]?.before !== own.at(-1)?.after) lasting.add(own.at(-1));
  }
  return steps.findLast((step) => lasting.has(step));
}
