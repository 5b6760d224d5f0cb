// What each turn's tool calls tell about whether the turn was well spent.
import { sum } from 'd3-array';
import { compareText, groupBy } from '../../collections.js';
import type { Session } from '../../session/session.js';
import type { ResultDetail } from '../../sources/claude/results.js';
import type { Changes } from '../derive/changes.js';

export interface Slice {
  tool: string;
  /** Of several, the first by name. */
  path: string;
  /** The turn did nothing but read more of files that its thread had sliced under the same prompt, unchanged since. */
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
  /** The searches that the results of its WebSearch calls count. */
  webSearches: number;
}

type Call = Changes['calls'][number];

type Change = Changes['rows']['changes'][number];

/** A formatter or a checkout may rewrite any file of the project without naming it. */
const mayChangeAnyFile = ({ target, kind, scope }: Change) =>
  target !== 'file' && kind !== 'opaque' && scope === 'project';

/** Returns a function that takes each turn's calls, in the order of the turns. */
function sliceFinder({ reads, changes }: Changes['rows']): (calls: Call[]) => Slice | null {
  const readsByCall = groupBy(reads, (read) => read.call);
  const changesByCall = groupBy(changes, (change) => change.call);
  const readsOf = ({ call }: Call) => readsByCall.get(call.id) ?? [];
  const changesOf = ({ call }: Call) => changesByCall.get(call.id) ?? [];
  const readerOf = ({ call, prompt }: Call) => `${prompt?.id} ${call.agent}`;
  /** For each file, who has read a part of it since it last changed. */
  const readers = new Map<string | null, Set<string>>();

  const onlyReadsOn = (call: Call) =>
    readsOf(call).length > 0 &&
    changesOf(call).every(({ actor }) => actor === 'hook') &&
    readsOf(call).every(({ partial, path }) => partial && readers.get(path)?.has(readerOf(call)));

  function note(call: Call): void {
    for (const { partial, path } of readsOf(call)) {
      if (partial) readers.set(path, (readers.get(path) ?? new Set<string>()).add(readerOf(call)));
    }
    for (const change of changesOf(call)) {
      if (mayChangeAnyFile(change)) readers.clear();
      else readers.delete(change.path);
    }
  }

  return (calls) => {
    const isRepeat = calls.every(onlyReadsOn);
    for (const call of calls) note(call);
    const slicer = calls.find((call) => readsOf(call).some((read) => read.partial));
    if (!slicer?.prompt) return null;
    const slices = calls.flatMap(readsOf).filter((read) => read.partial);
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
      webSearches: sum(calls, (call) => searchesOf(session, call)),
    });
  }
  return turns;
}

function failed({ family }: Session, callId: string): boolean {
  const ending = family.resultOf(callId)?.ending;
  return ending === 'failed' || ending === 'not-run';
}

function searchesOf({ family }: Session, { call }: Call): number {
  if (call.tool !== 'WebSearch') return 0;
  const { searches = 0 }: ResultDetail = JSON.parse(family.resultOf(call.callId)?.detail ?? '{}');
  return Math.max(0, searches);
}
