// A look at another branch leaves nothing once the same prompt has switched back.
import { indexAt } from '../../collections.js';
import type { GitAct } from '../../effects/trace/effects.js';
import type { SessionFacts } from '../facts.js';
import type { SessionCall } from './calls.js';

interface Visit {
  /** Null where the transcript does not name the branch. */
  from: string | null;
  switches: number;
  calls: SessionCall[];
}

/** Removes the doubts of the calls that went there and back. */
export function cancelBranchVisits(calls: SessionCall[], facts: SessionFacts): void {
  let visit: Visit | null = null;
  for (const each of calls) {
    const { gitActs } = each.effects;
    if (visit && visit.calls[0]?.prompt !== each.prompt) visit = null;
    if (!gitActs.some((act) => act.act === 'switch-branch')) continue;
    if (!gitActs.every(isPlainSwitch)) {
      visit = null;
      continue;
    }
    visit ??= { from: branchBefore(each, facts), switches: 0, calls: [] };
    visit.calls.push(each);
    visit.switches += gitActs.length;
    const destination = gitActs.at(-1)?.revision;
    if (visit.switches < 2 || !(destination === visit.from || (destination === '-' && visit.switches === 2))) continue;
    for (const { effects } of visit.calls)
      effects.changes = effects.changes.filter((change) => change.method !== 'git' || change.evidence !== 'possible');
    visit = null;
  }
}

const isPlainSwitch = ({ act, evidence }: GitAct) => act === 'switch-branch' && evidence === 'inferred';

/** A call's own record may name the branch after it, so the record before it must agree. */
function branchBefore({ call, prompt }: SessionCall, { responses }: SessionFacts): string | null {
  const upToCall = responses.slice(0, indexAt(responses, (response) => response.ts, call.ts) + 1);
  const inThread = upToCall.filter(
    ({ agent, ts }) => agent === call.agent && ts <= call.ts && ts >= (prompt?.ts ?? ''),
  );
  const [before, own] = [prompt, ...inThread].slice(-2);
  return before?.branch === own?.branch ? (own?.branch ?? null) : null;
}
