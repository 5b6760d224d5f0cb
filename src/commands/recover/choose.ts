// Finds what the user means by a rewind, a prompt or a call.

import type { LiveHistory } from '../../archive/live.js';
import { findById } from '../../archive/lookup.js';
import type { Archive } from '../../archive/queries.js';
import { promptsInSession } from '../../archive/records.js';
import { Failure } from '../../failure.js';
import { END_OF_TIME } from '../../model/time/bounds.js';
import { paste } from '../../output/paste.js';
import type { Incident } from '../../recovery/incident.js';
import { callsIncident, promptsIncident, restoreIncident, rewindIncident } from '../../recovery/incident.js';
import type { Restore } from '../../rewinds/restore.js';
import { findRewind } from '../rewind-report/data.js';

/** What to take back, in which session. */
export interface Choice {
  sessionId: string;
  incidentIn(live: LiveHistory): Incident;
  /** The command that asks for it, ready to paste. */
  command: string;
}

/** What the rewind left, or with `isUndo` what it did. */
export function rewindChoice(archive: Archive, typed: string, cwd: string, isUndo = false): Choice {
  const { rewind_id, session_id } = findRewind(archive, typed, cwd);
  return {
    sessionId: session_id,
    command: isUndo ? paste`ccsleuth recover --undo ${rewind_id}` : paste`ccsleuth recover ${rewind_id}`,
    incidentIn({ investigation: { restores }, history }) {
      const place = restores.findIndex(({ id }) => id === rewind_id);
      if (place < 0) throw new Failure(`The session of "${typed}" was just changed by another run. Try again.`);
      const restore = restores[place] as Restore;
      return isUndo ? restoreIncident(restore) : rewindIncident(history, restore, restores.slice(0, place));
    },
  };
}

/** With `isAlone`, later prompts' work is kept. */
export function promptChoice(archive: Archive, typed: string, isAlone: boolean): Choice {
  const all = archive.query<{ prompt_id: string; session_id: string; ts: string; text: string }>('recover-prompts');
  const { prompt_id, session_id, ts } = findById(
    'prompt',
    typed,
    all,
    (prompt) => prompt.prompt_id,
    (prompt) => prompt.text,
  );
  const next = isAlone ? promptsInSession(archive.db, session_id).find((prompt) => prompt.ts > ts) : undefined;
  return {
    sessionId: session_id,
    command: paste`ccsleuth recover --prompt ${prompt_id}` + (isAlone ? ' --only' : ''),
    // A rewind just before the next prompt is no part of this prompt's work.
    incidentIn: () => promptsIncident(session_id, { from: ts, to: next?.ts ?? END_OF_TIME }, !isAlone),
  };
}

/** A call that started a subagent stands for the subagent's calls too. */
export function callChoice(archive: Archive, sessionId: string, callId: string): Choice {
  const calls = archive.query<{ call_id: string; ts: string }>('recover-calls', { session: sessionId, call: callId });
  return {
    sessionId,
    command: paste`ccsleuth recover --call ${callId}`,
    incidentIn: () => callsIncident(new Set(calls.map(({ call_id }) => call_id)), calls[0]?.ts ?? ''),
  };
}
