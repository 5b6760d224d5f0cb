// A session's secrets. However often one is seen, it has one row, and one finding for each way in which it was seen.
import { compareText, groupBy } from '../../collections.js';
import type { SessionCall } from '../../session/calls/calls.js';
import type { Session } from '../../session/session.js';
import type { ResultDetail } from '../../sources/claude/results.js';
import { secretExposed, secretTag } from '../rules/secret-exposed.js';
import { isMadeUp, type SeenSecret, sightingsIn } from '../rules/sightings.js';
import type { Changes } from './changes.js';
import type { FindingRow } from './counts.js';

/** Where a secret was seen: in a call, or else in a prompt. */
interface Place {
  call: number | null;
  /** The id of that call or prompt. */
  origin: string;
  ts: string;
  source: number;
  line: number;
}

type Seen = SeenSecret & Place;

export interface SecretRows {
  secrets: (Omit<Seen, 'call'> & { times: number; lastTs: string })[];
}

/** A finding in a prompt has no call to give its place, so it spells that out. */
export type PlacedFinding = Omit<FindingRow, 'call'> & Pick<Place, 'call'> & Partial<Place>;

const VARIANTS = ['printed', 'typed', 'file-used'];

function everySighting(session: Session, calls: SessionCall[]): Seen[] {
  const { project } = session.row;
  const facts = session.facts.secrets.filter(({ origin }) => session.owns(origin));
  const byOrigin = groupBy(facts, ({ origin }) => origin);
  const own = calls.filter(({ call }) => session.owns(call.callId));
  const inCalls = own.flatMap(({ call, result, cwd, effects }) => {
    const { id, callId: origin, tool, command, path, ts, source, line } = call;
    const inOutput = result?.bytes ? (byOrigin.get(origin) ?? []) : undefined;
    const { clues }: ResultDetail = command && result?.detail ? JSON.parse(result.detail) : {};
    const missing = clues?.unopened?.map((clue) => clue.path);
    const sightings = sightingsIn({ tool, command, path, cwd, project, effects, inOutput, missing });
    return sightings.map((sighting): Seen => ({ ...sighting, call: id, origin, ts, source, line }));
  });
  // The user's own `!` command is both a prompt and a call.
  const prompts = new Set(session.facts.prompts.flatMap(({ promptId, kind }) => (kind === 'shell' ? [] : promptId)));
  const inPrompts = facts
    .filter(({ origin, path }) => prompts.has(origin) && !(path && isMadeUp(project, path)))
    .map((fact): Seen => ({ ...fact, path: fact.how === 'typed' ? null : fact.path, variant: fact.how, call: null }));
  return [...inPrompts, ...inCalls].sort((a, b) => compareText(a.ts, b.ts));
}

/** Gives the rows of the secrets, and the other rules' findings with those of the secrets added. */
export function secretRows(
  session: Session,
  { calls, rows: others }: Changes,
): SecretRows & { findings: PlacedFinding[] } {
  const rows: ReturnType<typeof secretRows> = { secrets: [], findings: [...others.findings] };
  for (const all of groupBy(everySighting(session, calls), ({ secretId }) => secretId).values()) {
    const name = all.find((seen) => seen.name)?.name ?? null;
    const firsts = VARIANTS.flatMap((variant) => all.find((seen) => seen.variant === variant) ?? []);
    for (const seen of firsts) {
      const { call, origin, ts, source, line } = seen;
      const place = call === null ? { call, origin, ts, source, line } : { call };
      rows.findings.push({
        position: rows.findings.length,
        ...place,
        rule: secretExposed.name,
        ...secretTag({ ...seen, name }),
      });
    }
    const [first, last] = [all[0], all.at(-1)] as [Seen, Seen];
    const path = all.find((seen) => seen.path)?.path ?? null;
    rows.secrets.push({ ...first, name, path, times: new Set(all.map(({ origin }) => origin)).size, lastTs: last.ts });
  }
  return rows;
}
