// What each turn's tool calls tell about whether the turn was well spent.
import { compareText, groupBy } from '../../collections.js';
import type { Session } from '../../session/session.js';
import type { Changes, ReadRow } from '../derive/changes.js';

export interface Slice {
  tool: string;
  /** Of several, the first by name. */
  path: string;
  /** The turn did nothing but read more of files that its thread had already sliced under the same prompt. */
  isRepeat: boolean;
  /** It read only the ends of files, as when watching a log grow. An earlier turn could not have read that. */
  isWatching: boolean;
}

export interface TurnCalls {
  resultBytes: number[];
  /** Every call waited on stdin until it timed out. */
  hung: boolean;
  slice: Slice | null;
  /** The skill that a Skill call started. */
  skill: string | null;
}

type Call = Changes['calls'][number];

/** Returns a function that takes each turn's calls, in the order of the turns. */
function sliceFinder({ reads, changes }: Changes['rows']): (calls: Call[]) => Slice | null {
  const readsByCall = groupBy(reads, (read) => read.call);
  const changing = new Set(changes.filter(({ actor }) => actor !== 'hook').map(({ call }) => call));
  const sliced = new Set<string>();
  return (calls) => {
    const readsOf = ({ call }: Call) => readsByCall.get(call.id) ?? [];
    const slicer = calls.find((call) => readsOf(call).some((read) => read.partial));
    if (!slicer?.prompt) return null;
    const keyOf = ({ path }: ReadRow) => `${slicer.prompt?.id} ${slicer.call.agent} ${path}`;
    const onlyReadsOn = (call: Call) =>
      readsOf(call).length > 0 &&
      !changing.has(call.call.id) &&
      readsOf(call).every((read) => read.partial && sliced.has(keyOf(read)));
    const isRepeat = calls.every(onlyReadsOn);
    const slices = calls.flatMap(readsOf).filter((read) => read.partial);
    for (const read of slices) sliced.add(keyOf(read));
    const [path] = slices.map((read) => read.path).sort(compareText);
    const isWatching = slices.every(({ fromLine }) => fromLine !== null && fromLine < 0);
    return { tool: slicer.call.tool, path: path as string, isRepeat, isWatching };
  };
}

/** By the key of the response that made the calls. */
export function callsByTurn(session: Session, changes: Changes): Map<number, TurnCalls> {
  const hangs = changes.rows.findings.filter(({ rule, variant }) => rule === 'stdin-guard' && variant === 'hung');
  const hung = new Set(hangs.map((finding) => finding.call));
  const sliceOf = sliceFinder(changes.rows);
  const byResponse = groupBy(changes.calls, ({ call }) => session.responseOf(call));
  const turns = new Map<number, TurnCalls>();
  for (const response of session.facts.responses) {
    const calls = byResponse.get(response);
    if (!calls) continue;
    turns.set(response.id, {
      resultBytes: calls.map(({ call }) => session.family.resultOf(call.callId)?.bytes ?? 0),
      hung: calls.every(({ call }) => hung.has(call.id)),
      slice: sliceOf(calls),
      skill: calls.findLast(({ call }) => call.tool === 'Skill' && !failed(session, call.callId))?.call.subject ?? null,
    });
  }
  return turns;
}

function failed({ family }: Session, callId: string): boolean {
  const ending = family.resultOf(callId)?.ending;
  return ending === 'failed' || ending === 'not-run';
}
