// A file's states around a run of changes. What is known of one state is carried through the changes to the others.
import { applyPatch, reversePatch, type StructuredPatch, structuredPatch } from 'diff';
import type { Hunk, Replacement } from '../../sources/claude/recall.js';

/** Null when the file does not exist; undefined when its content is not known. */
export type State = string | null | undefined;

export interface Link {
  hunks?: Hunk[];
  replacements?: Replacement[];
}

/** One step of a patch. */
export interface Reversal {
  hunks: Hunk[];
  creates: boolean;
  deletes: boolean;
}

const patchOf = (hunks: Hunk[]): StructuredPatch => ({
  oldFileName: '',
  newFileName: '',
  oldHeader: undefined,
  newHeader: undefined,
  hunks,
});
/** With removed lines ahead of added ones, as people expect to read them. */
function reversed(hunks: Hunk[]): Hunk[] {
  return reversePatch(patchOf(hunks)).hunks.map((hunk) => {
    const lines: string[] = [];
    const added: string[] = [];
    let side = ' ';
    for (const line of hunk.lines) {
      // The note of a missing final newline stays with its line.
      if (line[0] !== '\\') side = line.charAt(0);
      if (side === ' ') lines.push(...added.splice(0));
      (side === '+' ? added : lines).push(line);
    }
    return { ...hunk, lines: lines.concat(added) };
  });
}

function applyHunks(text: string, hunks: Hunk[]): string | undefined {
  const result = applyPatch(text, patchOf(hunks), { autoConvertLineEndings: false });
  return result === false ? undefined : result;
}

function forward(state: State, { hunks, replacements }: Link): State {
  if (state === undefined) return undefined;
  if (hunks) return applyHunks(state ?? '', hunks);
  let text = replacements && (state ?? undefined);
  for (const { old, fresh, all } of replacements ?? []) {
    const pieces = text?.split(old) ?? [];
    text = pieces.length === 2 || (all && pieces.length > 2) ? pieces.join(fresh) : undefined;
  }
  return text;
}

function backward(state: State, { hunks, replacements }: Link): State {
  if (state === undefined) return undefined;
  if (hunks) return applyHunks(state ?? '', reversed(hunks));
  let text = replacements && (state ?? undefined);
  // Only new text that stands once can be told from the same words that were there before.
  for (const { old, fresh } of replacements?.toReversed() ?? []) {
    const once = fresh !== '' && text?.includes(fresh) && text.indexOf(fresh) === text.lastIndexOf(fresh);
    text = once ? text?.replace(fresh, () => old) : undefined;
  }
  return text;
}

/** `states` has one more item than `links`. */
export function propagate(states: State[], links: Link[]): void {
  for (const [index, link] of links.entries())
    if (states[index + 1] === undefined) states[index + 1] = forward(states[index], link);
  for (const [index, link] of [...links.entries()].reverse())
    if (states[index] === undefined) states[index] = backward(states[index + 1], link);
}

/** Whether the changes could be made again on this state, which shows that it no longer holds them. */
export const canRedo = (state: State, links: Link[]): boolean => links.reduce(forward, state) !== undefined;

export function reversalBetween(before: string | null, after: string | null): Reversal {
  const { hunks } = structuredPatch('', '', after ?? '', before ?? '', undefined, undefined, { context: 3 });
  return { hunks, creates: after === null, deletes: before === null };
}

/** The steps that lead from the last state back to the first; null if one is missing. */
export function reversalsOf(states: State[], links: Link[]): Reversal[] | null {
  const [first, last] = [states[0], states.at(-1)];
  if (first !== undefined && last !== undefined) return [reversalBetween(first, last)];
  const reversals: Reversal[] = [];
  for (const [index, { hunks }] of links.entries()) {
    const [before, after] = [states[index], states[index + 1]];
    if (before !== undefined && after !== undefined) reversals.unshift(reversalBetween(before, after));
    else if (hunks) reversals.unshift({ hunks: reversed(hunks), creates: false, deletes: false });
    else return null;
  }
  return reversals;
}

/** What the steps make of a state; undefined if they do not fit it. */
export function afterReversals(start: string | null, reversals: Reversal[]): State {
  let state: State = start;
  for (const { hunks, creates, deletes } of reversals) {
    if (state === undefined || creates !== (state === null)) return undefined;
    state = applyHunks(state ?? '', hunks);
    if (deletes) state = state === '' ? null : undefined;
  }
  return state;
}
