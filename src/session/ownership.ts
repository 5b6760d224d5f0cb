// Which of the sessions that hold a record wrote it, and which only copied it.
import { compareText } from '../collections.js';
import { marksOf, type SessionFacts } from './facts.js';

export interface OwnerChoice {
  owner: SessionFacts;
  /** The owner, and the sessions that the evidence fits just as well. Among them the owner is a guess. */
  contenders: SessionFacts[];
}

/** What one of the sessions knows about the records that they share. */
export interface Holder {
  facts: SessionFacts;
  /** How many working folders and hook ids its copies name. Some forks overwrite those with one value. */
  variety: number;
  /** The time of its first prompt, turn or call that no other session holds. */
  firstUnshared: string | undefined;
}

export function claimAmong(holders: Holder[]): OwnerChoice {
  const ids = new Set(holders.map(({ facts }) => facts.sessionId));
  const ranked = holders.map(({ facts, variety, firstUnshared = '' }) => ({
    facts,
    variety,
    firstUnshared,
    // Only some record types name their session, so what one copied record says is taken to hold for all.
    namesAnother: Number(marksOf(facts, 'origin').some((id) => id !== facts.sessionId && ids.has(id))),
    beganHere: Number(marksOf(facts, 'began-here').length > 0),
  }));
  type Ranked = (typeof ranked)[number];
  const byEvidence = (a: Ranked, b: Ranked) =>
    a.namesAnother - b.namesAnother || b.beganHere - a.beganHere || b.variety - a.variety;
  // With no evidence: the original most often stops at the fork, or goes on first.
  ranked.sort(
    (a, b) =>
      byEvidence(a, b) ||
      compareText(a.firstUnshared, b.firstUnshared) ||
      compareText(a.facts.sessionId, b.facts.sessionId),
  );
  const best = ranked[0] as Ranked;
  return {
    owner: best.facts,
    contenders: ranked.filter((each) => byEvidence(best, each) === 0).map(({ facts }) => facts),
  };
}
