// What a transcript says around one call.
import type { KeptFiles } from '../kept/places.js';
import { type Passage, readProse } from './prose.js';

interface CallProse {
  input: string;
  /** Null if no result was recorded. */
  output: string | null;
  /** The last thing that the model wrote before the call, since it was last spoken to. */
  saidBefore: string | null;
  /** How many other calls it made between that and this one. */
  callsSinceSaid: number;
  /** Its thinking, where that led straight to the call. */
  thoughtBefore: string | null;
  /** For a subagent's call, what the subagent was first told to do. */
  task: string | null;
}

type Lead = Pick<CallProse, 'saidBefore' | 'callsSinceSaid' | 'thoughtBefore'>;

const NOTHING_SAID: Lead = { saidBefore: null, callsSinceSaid: 0, thoughtBefore: null };

function leadAfter(lead: Lead, { kind, text }: Passage): Lead {
  if (kind === 'user') return NOTHING_SAID;
  if (kind === 'reply' && text.trim() !== '') return { ...lead, saidBefore: text, callsSinceSaid: 0 };
  if (kind === 'thinking') return { ...lead, thoughtBefore: text || null };
  if (kind === 'input') return { ...lead, callsSinceSaid: lead.callsSinceSaid + 1 };
  return kind === 'output' ? { ...lead, thoughtBefore: null } : lead;
}

/**
 * Null if the transcript is gone, or holds the call no more. Some gateways use an id many times, so the call on `line`
 * is preferred; the id alone finds a call whose line has moved.
 */
export async function proseOfCall(
  kept: KeptFiles,
  file: string,
  line: number,
  callId: string,
): Promise<CallProse | null> {
  const leads = new Map<string | null, Lead>();
  const tasks = new Map<string | null, string>();
  const found: { call?: CallProse; isOnItsLine?: boolean; earlierOutput?: string } = {};
  const visit = (passage: Passage) => {
    const lead = leads.get(passage.thread) ?? NOTHING_SAID;
    leads.set(passage.thread, leadAfter(lead, passage));
    if (passage.kind === 'user' && passage.agentId && !tasks.has(passage.agentId))
      tasks.set(passage.agentId, passage.text);
    if (passage.callId !== callId) return;
    if (passage.kind === 'input' && (!found.call || passage.line === line)) {
      found.call = { ...lead, input: passage.text, output: null, task: tasks.get(passage.agentId) ?? null };
      found.isOnItsLine = passage.line === line;
    } else if (passage.kind === 'output') {
      if (found.call) found.call.output ??= passage.text;
      // A result is sometimes written ahead of its call.
      else found.earlierOutput = passage.text;
    }
  };
  await readProse(kept, file, visit, () => found.isOnItsLine === true && found.call?.output != null);
  return found.call ? { ...found.call, output: found.call.output ?? found.earlierOutput ?? null } : null;
}

/** The whole of a prompt or a message of which the archive keeps only the `start`. Null if it is there no more. */
export async function wholeMessage(kept: KeptFiles, file: string, line: number, start: string): Promise<string | null> {
  let whole: string | null = null;
  let lastLine = 0;
  const visit = (passage: Passage) => {
    lastLine = passage.line;
    if (passage.line === line && passage.kind === 'user' && passage.text.trimStart().startsWith(start)) {
      whole = passage.text.trim();
    }
  };
  await readProse(kept, file, visit, () => lastLine >= line);
  return whole;
}
