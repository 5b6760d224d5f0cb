// When the session was at work. A file that changes at other times is most likely the user's doing.
import type { Activity } from '../../history/types.js';
import { latest } from '../../model/time/bounds.js';
import type { SessionCall } from '../../session/calls/calls.js';
import type { Session } from '../../session/session.js';

/** One for each prompt, and one more each time that a notification sets the work on it going again. */
export function workOnPrompts({ id, facts, conversation }: Session, calls: SessionCall[]): Activity[] {
  const endsOfCalls = new Map(calls.map(({ call, at }) => [call.messageId, at]));
  const activities: Activity[] = [];
  let goesOn = false;
  for (const { agent, ts, messageId } of facts.responses) {
    if (agent !== null) continue;
    const promptAt = conversation.promptBefore(ts)?.ts ?? null;
    const last = activities.at(-1);
    const to = latest(ts, endsOfCalls.get(messageId) ?? ts);
    if (last && goesOn && last.promptAt === promptAt) {
      last.during.to = latest(last.during.to, to);
    } else {
      const during = { from: last?.promptAt === promptAt ? ts : (promptAt ?? ts), to };
      activities.push({ id: `${id} ${ts}`, kind: 'prompt', actor: 'user', session: id, call: null, promptAt, during });
    }
    goesOn = endsOfCalls.has(messageId);
  }
  return activities;
}
