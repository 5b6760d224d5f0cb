// The working folder of each thread. The one on a call's own record may already be that after the call.
import { resolvePath, spellLike } from '../../model/paths.js';
import type { CallFact } from '../../sources/claude/calls.js';
import type { ResultFact } from '../../sources/claude/results.js';
import type { Prompt } from '../conversation.js';
import type { SessionFacts } from '../facts.js';

const MAIN_THREAD = '';

export class Folders {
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
    const thread = this.current.get(call.agent ?? MAIN_THREAD) ?? this.current.get(MAIN_THREAD);
    // Resuming a session starts a new shell, which only the next prompt tells of.
    const isPromptNewer = !call.agent && lastPrompt?.cwd && lastPrompt.ts >= (thread?.ts ?? '');
    const recorded = (isPromptNewer ? lastPrompt.cwd : thread?.cwd) ?? this.project;
    if (!this.resolved.has(recorded)) this.resolved.set(recorded, spellLike(this.project, resolvePath('/', recorded)));
    return this.resolved.get(recorded) as string;
  }

  after(call: CallFact, result: ResultFact | undefined): void {
    if (result?.cwd) this.current.set(call.agent ?? MAIN_THREAD, { cwd: result.cwd, ts: result.ts });
  }
}
