// What other sessions did to a path, which a restore in this one would wipe out.

import type { FullHistory } from '../analysis/rewind/history.js';
import { groupBy } from '../collections.js';
import { matcherOf } from '../model/pattern.js';
import type { Database } from './connect.js';

// The same path in two config folders that were named with --dir is taken to be on two machines.
const OTHERS = `FROM derived_steps x JOIN fact_calls c ON c.id = x.call JOIN sources f ON f.id = c.source
  WHERE x.listed AND x.session <> :key AND x.evidence <> 'possible' AND coalesce(f.config_folder = :config, 1)
    AND NOT EXISTS (SELECT 1 FROM fact_calls mine WHERE mine.call_id = c.call_id AND mine.session = :key)`;

interface OnPath {
  session: number;
  call: number;
  before: number;
  after: number;
}

export function otherWorkReader(db: Database): (key: number) => FullHistory['otherWork'] {
  const configOf = db
    .prepare('SELECT min(f.config_folder) FROM fact_calls c JOIN sources f ON f.id = c.source WHERE c.session = ?')
    .pluck();
  const onPath = db.prepare(
    `SELECT x.session, x.call, x.content_before AS before, x.content_after AS after ${OTHERS}
       AND x.path = :path AND x.at > :since AND x.at < :until ORDER BY x.at, c.call_id`,
  );
  const onPatterns = db.prepare(
    `SELECT x.call, x.at, x.path ${OTHERS} AND x.target = 'pattern' AND x.scope IN ('project', 'outside')
       AND x.at > (SELECT min(ts) FROM fact_prompts WHERE session = :key) ORDER BY x.at, c.call_id`,
  );

  return (key) => {
    const config = configOf.get(key);
    const patterns = (onPatterns.all({ key, config }) as { call: number; at: string; path: string }[]).map(
      ({ path, ...step }) => ({ matches: matcherOf(path), ...step }),
    );
    const reaching = new Map<string, typeof patterns>();
    return (path, since, until) => {
      const steps = onPath.all({ key, config, path, since, until }) as OnPath[];
      const lasting = [...groupBy(steps, (step) => step.session).values()].filter(
        (own) => own.length === 1 || own[0]?.before !== own.at(-1)?.after,
      );
      const named = steps.findLast((step) => lasting.some((own) => own.at(-1) === step));
      if (named) return { call: named.call, sure: true };
      if (!reaching.has(path))
        reaching.set(
          path,
          patterns.filter(({ matches }) => matches(path)),
        );
      const pattern = reaching.get(path)?.findLast(({ at }) => at > since && at < until);
      return pattern && { call: pattern.call, sure: false };
    };
  };
}
