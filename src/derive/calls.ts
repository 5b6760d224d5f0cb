// Replays a session's calls in the order in which they ended, keeping the state that one call leaves to the next.
import { compareText, groupBy } from '../collections.js';
import { Contents, type Transition } from '../rewind/contents.js';
import { type Actor, isFirm, type Step } from '../rewind/history.js';
import { homeOf, resolvePath, spellLike } from '../shell/paths.js';
import { type CallFact, EDIT_TOOLS, type ResultFact } from '../transcript/facts.js';
import { type Activity, activityOf } from './activity.js';
import type { Conversation, Prompt } from './conversation.js';
import type { Family } from './family.js';
import { type Held, marksOf, type Stored } from './held.js';
import { scopeOf } from './scope.js';

export interface Replayed {
  call: Stored<CallFact>;
  prompt: Prompt | null;
  endedAt: string | null;
  cwd: string;
  activity: Activity;
  steps: Step[];
}

export function replayCalls(held: Held, family: Family, conversation: Conversation, project: string): Replayed[] {
  const home = homeOf(project);
  const scratchpads = marksOf(held, 'scratchpad').map((folder) => resolvePath(project, folder));
  const folders = new Folders(held, project);
  const contents = new Contents();
  const earlier = new Map<string, string | null>();

  return inOrder(held, family, conversation).map(({ call, prompt, result, at }) => {
    const cwd = folders.before(call, conversation.promptBefore(call.ts));
    folders.after(call, result);
    const activity = activityOf(call, result, { cwd, home, earlier, permissionMode: prompt?.permissionMode ?? null });
    const written = new Set(activity.changes.map((change) => change.path));
    for (const { path } of activity.reads) if (!written.has(path) && activity.outcome === 'ok') contents.saw(path);
    const steps = contents.apply(activity.changes, activity.stagesWork).map((transition) => {
      const { path, folder, kind } = transition.change;
      return stepOf(call, at, transition, scopeOf(path ?? spellLike(project, folder), kind, project, scratchpads));
    });
    return { call, prompt, endedAt: result?.ts ?? null, cwd, activity, steps };
  });
}

function inOrder(held: Held, family: Family, conversation: Conversation) {
  const calls = held.calls.map((call) => {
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

function stepOf(call: Stored<CallFact>, at: string, { change, before, after }: Transition, scope: Step['scope']): Step {
  return {
    call: call.id,
    ts: call.ts,
    at,
    actor: actorOf(call),
    path: change.path,
    target: change.target,
    kind: change.kind,
    method: change.method,
    action: change.action,
    scope,
    evidence: change.evidence,
    origin: change.from ?? null,
    contentBefore: before,
    contentAfter: after,
    digestBefore: change.digestBefore ?? null,
    digestAfter: change.digestAfter ?? null,
  };
}

/** The working folder of each thread. The one on a call's own record may already be that after the call. */
class Folders {
  private readonly current = new Map<string, { cwd: string; ts: string }>();
  private readonly resolved = new Map<string, string>();

  constructor(
    held: Held,
    private readonly project: string,
  ) {
    for (const { agent, cwd, firstTs } of held.contexts) {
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

const KIND_RANK = { edit: 3, 'file-op': 2, tooling: 1, opaque: 0 };
const weight = (step: Step) =>
  Number(isFirm(step)) * 8 + Number(step.evidence === 'observed') * 4 + KIND_RANK[step.kind];

/** One step for each path that the call changed. A file that it made and removed again is no change. */
export function listedSteps(steps: Step[]): Step[] {
  if (steps.length < 2) return steps;
  return [...groupBy(steps, (step) => step.path ?? step.scope).values()].flatMap((onPath) => {
    const last = onPath.at(-1) as Step;
    if (onPath.length > 1 && onPath[0]?.contentBefore === last.contentAfter) return [];
    if (last.action === 'delete' && isFirm(last)) return last;
    const writes = onPath.filter((step) => step.action !== 'delete' || step === last);
    return writes.reduce((best, step) => (weight(step) > weight(best) ? step : best));
  });
}
