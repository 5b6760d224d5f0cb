// What a session's calls did to files: the rows of its changes, reads, findings and rewinds.
import { groupBy } from '../../collections.js';
import type { History } from '../../history/history.js';
import type { Claim } from '../../history/types.js';
import { Investigation } from '../../investigation/investigation.js';
import { changeLister, type ListedChange, outsideChanges } from '../../investigation/listed-changes.js';
import type { Hint } from '../../investigation/types.js';
import { asRemarks, commitsAndPushes, type Remark } from '../../investigation/verdicts.js';
import { matcherOf } from '../../model/pattern.js';
import type { SessionCall } from '../../session/calls/calls.js';
import type { Prompt } from '../../session/conversation.js';
import type { Session } from '../../session/session.js';
import { RULES } from '../rules/index.js';
import type { AnalysedCall } from '../rules/rule.js';
import { Safeguards } from '../rules/safeguards.js';
import { type CountRow, Counts, type CountsAs, countsAsOf, type FindingRow } from './counts.js';
import type { SpelledOutEvent } from './events.js';
import { type LineColumns, lineColumns } from './line-counts.js';
import { type RewindRows, rewindRows } from './rewind-rows.js';

interface OfCall {
  position: number;
  call: number;
}

export interface ReadRow extends OfCall {
  path: string;
  method: string;
  partial: number;
  fromLine: number | null;
  toLine: number | null;
}

export interface ChangeRows {
  changes: (Omit<ListedChange, 'restorable' | 'gap' | 'grounds' | 'reachesAll'> &
    OfCall &
    LineColumns & { restorable: number | null; knownFrom: string; reachesAll: number })[];
  reads: ReadRow[];
  remarks: (Remark & { position: number })[];
}

export interface FindingRows {
  findings: FindingRow[];
  counts: CountRow[];
}

export interface Changes {
  rows: ChangeRows & FindingRows & RewindRows & { hints: Hint[] };
  /** In the order in which they ended, a fork's copies included. */
  calls: (SessionCall & { countsAs: CountsAs })[];
  /** The prompts that a rewind took out of the conversation. */
  rewound: Set<Prompt>;
  /** What changed with no call to do it. */
  events: SpelledOutEvent[];
}

export function deriveChanges(session: Session): Changes {
  const investigation = new Investigation(session);
  const history = investigation.history();
  const changesOf = changeLister(investigation, history);
  const missedBy = missedEditFinder(history);
  const safeguards = new Safeguards(session);
  const counts = new Counts();
  const rows: Omit<ChangeRows, 'remarks'> & { findings: FindingRow[] } = { changes: [], reads: [], findings: [] };

  const calls = investigation.calls.map((each) => {
    const { call, at, effects } = each;
    safeguards.note(each);
    // A fork can rewind past a call that it borrowed, but that is listed under its owner alone.
    if (!session.owns(call.callId)) return { ...each, countsAs: null };
    const changes = changesOf(each);
    for (const change of changes) {
      const restorable = change.restorable === null ? null : Number(change.restorable);
      rows.changes.push({
        ...change,
        ...lineColumns(each, change),
        position: rows.changes.length,
        call: call.id,
        restorable,
        knownFrom: change.grounds.join(),
        reachesAll: Number(change.reachesAll),
      });
    }
    for (const { path, method, partial, from, to } of effects.reads)
      rows.reads.push({
        position: rows.reads.length,
        call: call.id,
        path,
        method,
        partial: Number(partial),
        fromLine: from,
        toLine: to,
      });

    const analysed: AnalysedCall = {
      tool: call.tool,
      command: call.command,
      outcome: effects.outcome,
      changes,
      reads: effects.reads,
      readsStdin: effects.readsStdin,
      gitActs: effects.gitActs,
      losses: effects.losses,
      subject: call.subject,
      missed: missedBy(each, changes),
      seconds: effects.outcome === 'interrupted' ? (Date.parse(at) - Date.parse(call.ts)) / 1000 : undefined,
      safeguardsOf: (paths) => safeguards.passedBy(paths, each),
    };
    const earlier = rows.findings.length;
    for (const rule of RULES) {
      for (const tag of rule.check(analysed))
        rows.findings.push({ position: rows.findings.length, call: call.id, rule: rule.name, ...tag });
    }
    const countsAs = countsAsOf(analysed);
    counts.add(each, session.responseOf(call), countsAs, rows.findings.slice(earlier));
    return { ...each, countsAs };
  });

  const assumptions = [...groupBy(history.assumed, ({ text }) => text).values()].flatMap((alike) => alike.slice(0, 1));
  const own = calls.filter(({ call }) => session.owns(call.callId));
  const remarks = [...asRemarks(assumptions), ...own.flatMap(commitsAndPushes)].map((remark, position) => ({
    position,
    ...remark,
  }));
  const events = outsideChanges(investigation, history)
    .filter(({ grounds }) => grounds[0] !== 'file-time')
    .map(({ ts, path, what }): SpelledOutEvent => ({ ts, kind: 'changed-outside', name: path, detail: what }));
  const { hints, rewound } = investigation.traces;
  return {
    rows: { ...rows, remarks, counts: counts.rows, hints, ...rewindRows(investigation, history) },
    calls,
    rewound,
    events,
  };
}

/** Returns a function that gives the edits which a command announced, and which the recorder saw not happen. */
function missedEditFinder({ ruledOut, activities }: History): (call: SessionCall, changes: ListedChange[]) => Claim[] {
  const withSnapshot = new Set(
    ruledOut.length > 0 ? activities.all.flatMap(({ id, hasOwnSnapshot }) => (hasOwnSnapshot ? id : [])) : [],
  );
  const byCall = groupBy(
    ruledOut.filter(({ by }) => withSnapshot.has(by)),
    ({ by }) => by,
  );
  return ({ call, effects }, changes) => {
    const unseen = byCall.get(call.callId);
    // A call that also moves files about, or writes one twice, may have put it back on purpose.
    if (
      !unseen ||
      effects.outcome !== 'ok' ||
      effects.changes.some(({ kind, path }) => path !== null && kind !== 'edit')
    )
      return [];
    const claimsByPath = groupBy(effects.changes, ({ path }) => path);
    return unseen
      .map(({ claim }) => claim)
      .filter(({ path, evidence }) => path !== null && evidence === 'inferred' && claimsByPath.get(path)?.length === 1)
      .filter(({ path }) => !changes.some((change) => change.path !== null && matcherOf(path as string)(change.path)));
  };
}
