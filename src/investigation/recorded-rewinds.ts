// Joins the rewinds that the recorder saw with those that fork the transcript.
import { indexAt } from '../collections.js';
import type { Journal } from '../evidence/snapshots/journal.js';
import type { Session } from '../session/session.js';
import type { FoundRewind } from './types.js';

export function withRecordedRewinds(forked: FoundRewind[], journal: Journal, { id, facts }: Session): FoundRewind[] {
  const { prompts } = facts;
  const promptIds = new Set(prompts.map(({ promptId }) => promptId));
  // A fork that is rewound before its first prompt never gets a copy of the prompts that were undone.
  const recorded = journal.rewinds.filter(
    ({ target, sign, sessionId }) => promptIds.has(target.promptId) || (sign === 'mod' && sessionId === id),
  );
  // Each source dates a rewind by the next thing that it saw, but no call comes between the two times.
  const mainCalls = facts.calls.filter(({ agent }) => agent === null);
  const callsBefore = (ts: string) => indexAt(mainCalls, (call) => call.ts, ts);
  const unmatched = new Set(recorded);

  const joined = forked.map((fork): FoundRewind => {
    const near = [...unmatched].filter((rewind) => callsBefore(journal.spanOf(rewind).to) === callsBefore(fork.ts));
    const same =
      near.findLast(({ target }) => target.promptId === fork.target.promptId) ??
      near.findLast(({ sign }) => sign === 'files');
    if (!same) return fork;
    unmatched.delete(same);
    // The warning on screen gave the recorder's id, so that is the one that must go on working.
    return {
      ...fork,
      id: same.rewindId,
      during: journal.spanOf(same),
      restored: same.restored,
      isInherited: same.sessionId !== id,
    };
  });
  const alone = [...unmatched].map((rewind): FoundRewind => {
    const { rewindId, target, earliest, restored, sessionId, snapshot } = rewind;
    const { startedAt: ts } = journal.at(journal.placeOf(snapshot));
    const clientVersion = (prompts[indexAt(prompts, (prompt) => prompt.ts, ts)] ?? prompts.at(-1))?.version ?? null;
    const found = { target, earliest, restored, during: journal.spanOf(rewind), isInherited: sessionId !== id };
    return { ...found, id: rewindId, session: id, ts, trace: 'recorder', clientVersion };
  });
  return [...joined, ...alone];
}
