// Replays a session's calls in the order in which they ended, keeping the state that one call leaves to the next.
import { compareText } from '../../collections.js';
import { homeOf, resolvePath, spellLike } from '../../model/paths.js';
import { type CallFact, EDIT_TOOLS, type ResultFact, UNNAMED_AGENT } from '../../sources/claude/facts.js';
import { Contents } from '../rewind/contents.js';
import type { Actor, Step } from '../rewind/history.js';
import { type CallEffects, effectsOfCall } from './call-effects.js';
import type { Conversation, Prompt } from './conversation.js';
import type { Family } from './family.js';
import { marksOf, type SessionFacts, type Stored } from './session-facts.js';
import { stepsOf } from './steps.js';

export interface Replayed {
  call: Stored<CallFact>;
  prompt: Prompt | null;
  endedAt: string | null;
  cwd: string;
  activity: CallEffects;
  steps: Step[];
}

export function replayCalls(
  facts: SessionFacts,
  family: Family,
  conversation: Conversation,
  project: string,
): Replayed[] {
  const home = homeOf(project);
  const places = { project, scratchpads: marksOf(facts, 'scratchpad').map((folder) => resolvePath(project, folder)) };
  const folders = new Folders(facts, project);
  const contents = new Contents();
  const earlier = new Map<string, string | null>();
  const logged = facts.responses.filter((response) => response.agent !== null);
  const agents = new Set(logged.map((response) => response.agent));
  const hasLog = (agent: string | undefined, since: string) =>
    agent && !agents.has(UNNAMED_AGENT) ? agents.has(agent) : (logged.at(-1)?.ts ?? '') >= since;

  return inOrder(facts, family, conversation).map(({ call, prompt, result, at }) => {
    const cwd = folders.before(call, conversation.promptBefore(call.ts));
    folders.after(call, result);
    const activity = effectsOfCall(call, result, {
      cwd,
      project,
      home,
      earlier,
      hasLog,
      permissionMode: prompt?.permissionMode ?? null,
    });
    if (activity.outcome === 'ok') for (const path of activity.opened) contents.saw(path);
    const transitions = contents.apply(activity.changes, activity.stagesWork);
    const steps = stepsOf(transitions, { call: call.id, ts: call.ts, at, actor: actorOf(call) }, places);
    return { call, prompt, endedAt: result?.ts ?? null, cwd, activity, steps };
  });
}

function inOrder(facts: SessionFacts, family: Family, conversation: Conversation) {
  const calls = facts.calls.map((call) => {
    const result = family.resultOf(call.callId);
    const prompt = conversation.promptOf(call);
    // Clocks go backwards, but a call never comes before its prompt.
    const ended = result && result.ts > call.ts ? result.ts : call.ts;
    return { call, prompt, result, at: prompt && prompt.ts > ended ? prompt.ts : ended };
  });
  // The sort is stable, and the calls come in the order in which they were made.
  return calls.sort((a, b) => compareText(a.at, b.at));
}

function actorOf({ tool, agent }: CallFact): Actor {
  if (agent) return 'subagent';
  if (tool === '!') return 'user';
  return EDIT_TOOLS.has(tool) ? 'edit-tool' : 'bash';
}

/** The working folder of each thread. The one on a call's own record may already be that after the call. */
class Folders {
  private readonly current = new Map<string, { cwd: string; ts: string }>();
  private readonly resolved = new Map<string, string>();

  constructor(
    facts: SessionFacts,
    private readonly project: string,
  ) {
    for (const { agent, cwd, firstTs } of facts.contexts) {
      if (cwd && !this.current.has(agent)) this.current.set(agent, { cwd, ts: firstTs });
    }
  }

  before(call: CallFact, lastPrompt: Prompt | null): string {
    const thread = this.current.get(call.agent ?? '') ?? this.current.get('');
    // Resuming a session starts a new shell, which only the next prompt tells of.
    const isNewer = !call.agent && lastPrompt?.cwd && lastPrompt.ts >= (thread?.ts ?? '');
    const recorded = (isNewer ? lastPrompt.cwd : thread?.cwd) ?? this.project;
    if (!this.resolved.has(recorded)) this.resolved.set(recorded, spellLike(this.project, resolvePath('/', recorded)));
    return this.resolved.get(recorded) as string;
  }

  after(call: CallFact, result: ResultFact | undefined): void {
    if (result?.cwd) this.current.set(call.agent ?? '', { cwd: result.cwd, ts: result.ts });
  }
}
