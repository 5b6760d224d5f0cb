// The rows of a session's tool calls.
import type { CallOutcome, CheckResult } from '../model/outcome.js';
import { exitCodeOf, type Refuser, refuserOf } from '../session/endings.js';
import type { Session } from '../session/session.js';
import { USER_SHELL } from '../sources/claude/tools.js';
import { checkResultOf } from './check-result.js';
import type { Changes } from './derive/changes.js';
import type { CountsAs } from './derive/counts.js';
import type { TurnRow } from './spend/turns.js';

/** Numbers named after a fact are the keys of its row. */
export interface CallRow {
  call: number;
  /** 0 for a fork's copy. */
  owned: number;
  prompt: number | null;
  response: number | null;
  endedAt: string | null;
  cwd: string;
  outcome: CallOutcome;
  countsAs: CountsAs;
  exitCode: number | null;
  refusedBy: Refuser | null;
  resultBytes: number | null;
  resultLine: number | null;
  costUsd: number | null;
  checkResult: CheckResult | null;
  checkKinds: string | null;
}

export interface CallRows {
  calls: CallRow[];
}

export function callRows(session: Session, { calls }: Changes, turns: TurnRow[]): CallRow[] {
  const { family } = session;
  const shares = new Map<number, CallRow[]>();
  const rows = calls.map((each): CallRow => {
    const { call, result, prompt, cwd, countsAs } = each;
    const { outcome } = each.effects;
    const response = session.responseOf(call);
    const checkResult = checkResultOf(each);
    const row = {
      call: call.id,
      owned: Number(session.owns(call.callId)),
      prompt: prompt?.id ?? null,
      response: response?.id ?? null,
      endedAt: result?.ts ?? null,
      cwd,
      outcome,
      countsAs,
      // The record of the user's own command does not say how it ended.
      exitCode: result && call.command !== null && call.tool !== USER_SHELL ? exitCodeOf(result) : null,
      refusedBy: outcome === 'not-run' ? refuserOf(result) : null,
      resultBytes: result?.bytes ?? null,
      resultLine: result?.source === call.source ? result.line : null,
      costUsd: null,
      checkResult,
      // A program that is not known has a result only if it printed what a test runner does.
      checkKinds: each.effects.checks.toSorted().join() || (checkResult && 'test'),
    };
    if (response && row.owned) {
      const turn = family.fullestCopy(response).id;
      const sharing = shares.get(turn) ?? [];
      sharing.push(row);
      shares.set(turn, sharing);
    }
    return row;
  });
  for (const { response, costUsd } of turns) {
    const sharing = shares.get(response) ?? [];
    if (costUsd !== null) for (const row of sharing) row.costUsd = costUsd / sharing.length;
  }
  return rows;
}
