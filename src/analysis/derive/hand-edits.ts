// Edits that someone else made to a tracked file between two turns. A restore wipes them out.
import { indexAt } from '../../collections.js';
import { resolvePath } from '../../model/paths.js';
import { WorkSinceSnapshot } from '../rewind/aftermath.js';
import type { History, OutsideWrite } from '../rewind/history.js';
import type { Session } from './session.js';

/**
 * Claude Code tells the model of such a file along with the next prompt, and that prompt's backup shows that the file is
 * not as the session left it. `restoreTimes` are those of the rewinds and of their hints, which look the same.
 */
export function findHandEdits(session: Session, history: History, restoreTimes: string[]): OutsideWrite[] {
  const { events, responses } = session.facts;
  return events.flatMap((event) => {
    const { kind, name, agent, ts } = event;
    // Its time can lie just before that of the prompt that it comes with.
    const prompt = kind === 'file-changed' && agent === null ? session.conversation.promptOf(event) : null;
    const snapshot = prompt && history.checkpoints.of(prompt.promptId);
    const lastResponse = snapshot && responses[indexAt(responses, (each) => each.ts, ts) - 1];
    if (!prompt || !snapshot || !lastResponse || name === null || lastResponse.ts >= prompt.ts) return [];
    if (restoreTimes.some((time) => lastResponse.ts < time && time <= prompt.ts)) return [];
    if (history.steps.some(({ at, runsUntil }) => at < ts && runsUntil !== null && runsUntil > lastResponse.ts))
      return [];

    const path = resolvePath(session.row.project, name);
    const work = new WorkSinceSnapshot(history, snapshot);
    const backup = work.seen(path);
    const isOthers = backup && !work.mayBeUnknownWork(path) && work.leftOtherThan(path, backup) === 'sure';
    return isOthers ? { path, at: lastResponse.ts } : [];
  });
}
