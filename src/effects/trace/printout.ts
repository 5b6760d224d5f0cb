// What the command printed, part by part, so that a file's content can be found again in a call's output.
import type { Effects, FileEffect, Printed } from './effects.js';
import { isKnown } from './text.js';

const UNKNOWN_PART: Printed = { unknown: true };

export class Printout {
  /** The places of the parts that were printed only if the current statement succeeded. */
  private conditional: number[] = [];

  constructor(private readonly effects: Effects) {}

  addText(text: string): void {
    const { printed } = this.effects;
    if (text === '') return;
    if (isKnown(text)) printed.push({ text });
    else if (printed.at(-1) !== UNKNOWN_PART) printed.push(UNKNOWN_PART);
  }

  addFile(file: string, isNumbered: boolean): void {
    this.effects.printed.push({ file, isNumbered, changesBefore: this.effects.changes.length });
  }

  /** Runs the right side of an `&&`. */
  ifStatementSucceeds<T>(work: () => T): T {
    const start = this.effects.printed.length;
    const result = work();
    for (let at = start; at < this.effects.printed.length; at++) this.conditional.push(at);
    return result;
  }

  /** Nothing will tell whether the statement succeeded. */
  doubtStatement(): void {
    for (const at of this.conditional.splice(0)) this.effects.printed[at] = UNKNOWN_PART;
  }

  /** Keeps the counts right when the changes in `dropped` are about to be taken out. */
  leaveOut(dropped: Set<FileEffect>): void {
    const keptBefore = [0];
    for (const change of this.effects.changes) keptBefore.push((keptBefore.at(-1) ?? 0) + Number(!dropped.has(change)));
    for (const part of this.effects.printed)
      if ('file' in part) part.changesBefore = keptBefore[part.changesBefore] ?? keptBefore.at(-1) ?? 0;
  }
}
