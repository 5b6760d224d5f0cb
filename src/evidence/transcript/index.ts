// What a session's own records say: its calls, the hooks that ran for them, and what Claude Code noticed meanwhile.
import type { Testimony } from '../../history/types.js';
import type { SessionCall } from '../../session/calls/calls.js';
import type { Session } from '../../session/session.js';
import { fromCalls } from './calls.js';
import { fromHooks } from './hooks.js';
import { fromNotices } from './notices.js';
import { workOnPrompts } from './prompts.js';

export const fromTranscript = (session: Session, calls: SessionCall[]): Testimony[] => [
  fromCalls(session, calls),
  fromHooks(session, calls),
  { activities: workOnPrompts(session, calls), evidence: fromNotices(session, calls) },
];
