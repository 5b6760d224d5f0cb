// Answers the mod, plugin/ccsleuth/hooks/mod.js, which asks the question and shows the line.
import { type Json, text } from '../../sources/records/fields.js';
import { writeState } from '../store/state.js';
import type { RewindQuestion } from './question.js';
import type { HookSession } from './session.js';
import { dueMessages } from './warning.js';

interface Reply {
  question?: RewindQuestion | null;
  /** With a question about a rewind that is over: the mod hands this back with the answer. */
  rewindId?: string;
  line?: string;
}

/** `noticed` is the rewind that this very event brought to light. */
export async function replyToMod(session: HookSession, payload: Json, noticed: string | null): Promise<Reply> {
  const event = payload.hook_event_name;
  if (event === 'ModWillRewind') {
    const { questionBefore } = await import('./question.js');
    return { question: questionBefore(session, text(payload.target)) };
  }
  // From here on, whatever fails, the warning is still due.
  if (noticed) writeState(session.places, session.id, session.state);
  if (event === 'ModDialogClosed' && noticed) {
    const question = (await import('./question.js')).questionAfter(session, noticed);
    if (question) return { question, rewindId: noticed };
  }
  const done = payload.restores === true ? await restore(session, text(payload.rewindId) ?? noticed) : null;
  const { screen } = dueMessages(session, { screen: true, model: false });
  return { line: [done, screen].filter(Boolean).join('\n') || undefined };
}

async function restore(session: HookSession, rewindId: string | null): Promise<string | null> {
  if (rewindId === null) return 'nothing was restored, because the files could not be recorded after the rewind.';
  try {
    return (await import('./put-back.js')).putBack(session, rewindId);
  } catch (error) {
    return `the files could not be restored. ${(error as Error).message}`;
  }
}
