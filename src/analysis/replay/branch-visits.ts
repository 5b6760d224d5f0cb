// A look at another branch leaves nothing once the turn has switched back.
import { indexAt } from '../../collections.js';
import type { GitAct } from '../../effects/effects.js';
import type { SessionFacts } from '../derive/session-facts.js';
import { isFirm } from '../rewind/history.js';
import type { Replayed } from './calls.js';

interface Visit {
  /** Null where the transcript does not name the branch. */
  from: string | null;
  switches: number;
  calls: Replayed[];
}

/** Removes the doubts of the calls that went there and back. Returns those calls. */
export function cancelBranchVisits(calls: Replayed[], facts: SessionFacts): Replayed[] {
  const cancelled: Replayed[] = [];
  let visit: Visit | null = null;
  for (const replayed of calls) {
    const { gitActs } = replayed.effects;
    if (visit && visit.calls[0]?.prompt !== replayed.prompt) visit = null;
    if (!gitActs.some((act) => act.act === 'switch-branch')) continue;
    if (!gitActs.every(isPlainSwitch)) {
      visit = null;
      continue;
    }
    visit ??= { from: branchBefore(replayed, facts), switches: 0, calls: [] };
    visit.calls.push(replayed);
    visit.switches += gitActs.length;
    const destination = gitActs.at(-1)?.revision;
    if (visit.switches < 2 || !(destination === visit.from || (destination === '-' && visit.switches === 2))) continue;
    for (const member of visit.calls) {
      member.steps = member.steps.filter((step) => step.method !== 'git' || step.target === 'file' || isFirm(step));
      cancelled.push(member);
    }
    visit = null;
  }
  return cancelled;
}

const isPlainSwitch = ({ act, evidence }: GitAct) => act === 'switch-branch' && evidence === 'inferred';

/** A call's own record may name the branch after it, so the record before it must agree. */
function branchBefore({ call, prompt }: Replayed, { responses }: SessionFacts): string | null {
  const upToCall = responses.slice(0, indexAt(responses, (response) => response.ts, call.ts) + 1);
  const inThread = upToCall.filter(
    ({ agent, ts }) => agent === call.agent && ts <= call.ts && ts >= (prompt?.ts ?? ''),
  );
  const [before, own] = [prompt, ...inThread].slice(-2);
  return before?.branch === own?.branch ? (own?.branch ?? null) : null;
}
