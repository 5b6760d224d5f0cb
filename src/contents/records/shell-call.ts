// What a shell call's command, and Claude Code's diff of it, say about one file that it changed.

import { ABSENT, holding, textOf } from '../../model/content.js';
import { isWithin } from '../../model/paths.js';
import type { CallClaim } from '../../session/calls/call-effects.js';
import type { RecalledCall } from '../../session/calls/recalled-call.js';
import { editedInPlace } from '../in-place/index.js';
import type { Rewrite, StepClues } from '../solver/events.js';
import { END_DOUBTS } from '../text/doubts.js';
import { hasCrlf, linesOf, withoutEnd } from '../text/lines.js';
import { type Version, version } from '../text/version.js';
import { EXISTS, exactly, suggesting } from './clues.js';
import { across, fitsHunks, type Losses, relocated, reversed } from './hunks.js';

interface ShownEarlier {
  /** Claude Code had shown or edited the file before, so its diff may lack carriage returns. */
  wasShown: boolean;
  /** Earlier outputs that hold the file somewhere. */
  outputs: string[];
}

const MOST_LINES_COMPARED = 1_000_000;

export function knownFromShell(call: RecalledCall, path: string, { wasShown, outputs }: ShownEarlier): StepClues {
  const changes = call.changesTo(path).filter((change) => change.action !== 'mode');
  const fromText = knownFromCommandText(call, path, changes, outputs);
  const diff = call.diffOf(path);
  if (!diff) return fromText;

  const before = [...fromText.before, diff.created ? exactly(ABSENT, 'diff') : EXISTS];
  const after = [...fromText.after, diff.deleted ? exactly(ABSENT, 'diff') : EXISTS];
  if (!diff.hunks) return { ...fromText, before, after };

  const { hunks } = diff;
  const back = reversed(hunks);
  const losses: Losses = { carriageReturns: wasShown, lastLineEnd: call.record?.diff?.mayBeFirst ?? true };
  const areEndsKept = changes.length > 0 && changes.every(keepsLineEnds);
  if (!diff.created) before.push(fitsHunks(hunks, diff.deleted));
  if (!diff.deleted) after.push(fitsHunks(back, diff.created));
  const forward: Rewrite = (content) => across(content, hunks, losses, areEndsKept);
  const backward: Rewrite = (content) => across(content, back, losses, areEndsKept);
  if (diff.deleted) return { before: [...before, suggesting(() => backward(ABSENT))], after, hunks };
  if (diff.created) return { before, after: [...after, suggesting(() => forward(ABSENT))], hunks };

  const revert: Rewrite = (content) => {
    const moved = relocated(back, content);
    return moved ? across(content, moved, losses, areEndsKept) : [];
  };
  // The command knows line ends that the diff loses, and the diff knows text that the command only computes.
  const surer = (byCommand: Rewrite | undefined, byDiff: Rewrite): Rewrite => {
    return (content) => {
      const fromDiff = byDiff(content);
      return fromDiff.some((each) => each.doubts.length > 0)
        ? [...(byCommand?.(content) ?? []), ...fromDiff]
        : fromDiff;
    };
  };
  return {
    before,
    after,
    hunks,
    revert,
    forward: surer(fromText.forward, forward),
    backward: surer(fromText.backward, backward),
  };
}

/** An edit by sed or Perl keeps line ends, unless that is what it is about. */
function keepsLineEnds({ inPlace }: CallClaim): boolean {
  return inPlace !== undefined && !/\\r|\\s|\\x0|space:|\r|\.\*|chomp/i.test(inPlace.script);
}

function knownFromCommandText(call: RecalledCall, path: string, changes: CallClaim[], outputs: string[]): StepClues {
  const nothing = { before: [], after: [] };
  const last = changes.at(-1);
  const unnamedEdits = last ? null : unnamedEditsOf(call);
  if (unnamedEdits) return knownFromUnnamedEdits(unnamedEdits.filter(({ folder }) => isWithin(folder, path)));
  if (!last || call.outcome !== 'ok' || changes.some((change) => change.evidence === 'possible')) return nothing;
  if (last.text !== undefined && last.target === 'file') {
    const isLiteral = changes.every((change) => change.isLiteral) && call.command?.includes(last.text);
    const written = version(holding(last.text), 'command', isLiteral ? 'worked-out' : 'replayed');
    return { before: [], after: [suggesting(() => [written])], forward: () => [written], replacesAll: true };
  }
  if (changes.every((change) => change.inPlace)) return knownFromInPlaceEdits(changes, outputs);
  if (changes.some((change) => change.target !== 'file' || change.inPlace || change.from)) return nothing;
  if (changes.every((change) => change.action === 'append')) return knownFromAppends(changes);

  const forward: Rewrite = (content) => {
    const text = textOf(content);
    // Python turns CRLF into LF as it reads, unless told not to.
    return asVersions(text === null || hasCrlf(text) ? null : call.replay(path, text));
  };
  return { ...nothing, forward, keepsEnds: ['last-line'] };
}

const asVersions = (text: string | null): Version[] =>
  text === null ? [] : [version(holding(text), 'command', 'replayed')];

function knownFromAppends(changes: CallClaim[]): StepClues {
  if (changes.some(({ appended }) => appended === undefined)) return { before: [], after: [] };
  const added = Buffer.from(changes.map(({ appended }) => appended).join(''));
  const doubt = changes.every(({ isLiteral }) => isLiteral) ? 'worked-out' : 'replayed';
  const forward: Rewrite = (content) => [
    version(holding(content.exists ? Buffer.concat([content.bytes, added]) : added), 'command', doubt),
  ];
  const backward: Rewrite = (content) => {
    const length = content.exists ? content.bytes.length - added.length : -1;
    if (!content.exists || length < 0 || !content.bytes.subarray(length).equals(added)) return [];
    // With nothing left, the file was either empty or not there.
    if (length === 0) return [ABSENT, holding('')].map((each) => version(each, 'command', 'looks-new'));
    return [version(holding(content.bytes.subarray(0, length)), 'command', 'worked-out')];
  };
  return { before: [], after: [], forward, backward, keepsEnds: END_DOUBTS };
}

const editedBy = (changes: CallClaim[], text: string | null): string | null =>
  changes.reduce(
    (result, { method, inPlace }) =>
      result === null || !inPlace ? null : editedInPlace({ program: method, ...inPlace }, result),
    text,
  );

/**
 * Its edits of files that it does not name, as with `grep -l | xargs sed -i`. Null if there are none, if it does more
 * than that to unknown files, or if the edits cannot be worked out.
 */
export function unnamedEditsOf(call: RecalledCall): CallClaim[] | null {
  const unnamed = call.command === null ? [] : call.effects.changes.filter((change) => change.path === null);
  return unnamed.length > 0 && editedBy(unnamed, '') !== null ? unnamed : null;
}

/** The file need not have been among those edited, so it need not have been there. */
function knownFromUnnamedEdits(edits: CallClaim[]): StepClues {
  const forward: Rewrite = (content) => {
    const text = textOf(content);
    return text === null ? [version(content, 'command')] : asVersions(editedBy(edits, text));
  };
  return { before: [], after: [], forward };
}

function knownFromInPlaceEdits(changes: CallClaim[], outputs: string[]): StepClues {
  const edit = (text: string | null) => editedBy(changes, text);
  const backward: Rewrite = (content) => {
    const text = textOf(content);
    const sources = new Set(text === null ? [] : outputs.flatMap((output) => passagesEditedInto(text, output, edit)));
    return sources.size === 1 ? [...sources].map((old) => version(holding(old), 'output', 'worked-out')) : [];
  };
  return {
    before: [EXISTS],
    after: [],
    forward: (content) => asVersions(edit(textOf(content))),
    backward,
    keepsEnds: changes.every(keepsLineEnds) ? END_DOUBTS : [],
  };
}

/** The runs of lines in an output that the edit turns into `edited`. One of them is the file, printed among others. */
function passagesEditedInto(edited: string, output: string, edit: (text: string) => string | null): string[] {
  const wanted = linesOf(edited);
  const lines = linesOf(output);
  if (wanted.length === 0 || wanted.length * lines.length > MOST_LINES_COMPARED) return [];
  // The output may have lost its last line end, which the edited file still shows.
  const ending = /\r?\n?$/.exec(wanted.at(-1) as string)?.[0] ?? '';
  const passages: string[] = [];
  for (let start = 0; start + wanted.length <= lines.length; start++) {
    const run = lines.slice(start, start + wanted.length);
    const kept = run.filter((line, index) => line === wanted[index]).length;
    if (kept * 2 + 4 < wanted.length) continue;
    const passage = run.slice(0, -1).join('') + withoutEnd(run.at(-1) as string) + ending;
    if (edit(passage) === edited) passages.push(passage);
  }
  return passages;
}
