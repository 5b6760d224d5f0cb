// Which programs can be to blame when a command fails. Only its last statement decides the exit code.
import type { Effects, FileEffect } from './effects.js';

export class Suspects {
  /** The index of the first change that the last statement made. */
  private firstChange = 0;
  /** For each program that can fail that statement, its changes. */
  private programs: FileEffect[][] = [];

  constructor(private readonly effects: Effects) {}

  /** A new statement begins, so the exit codes of the earlier ones no longer count. */
  startStatement(): void {
    this.firstChange = this.effects.changes.length;
    this.programs = [];
  }

  /** Notes something that can fail the statement, with the changes that it makes if it does not. */
  add(changes: FileEffect[] = []): void {
    this.programs.push(changes);
  }

  /** Runs `work`, whose failure does not decide the exit code. */
  ignoring(work: () => void): void {
    const { firstChange, programs } = this;
    this.programs = [];
    work();
    this.firstChange = firstChange;
    this.programs = programs;
  }

  /** When only one program can have failed, its own changes are in doubt; when none seems able to, all near the end are. */
  doubtWhatFailed(): void {
    if (this.programs.length > 1) return;
    for (const change of this.programs[0] ?? this.effects.changes.slice(this.firstChange)) {
      change.evidence = 'possible';
      delete change.isUnconditional;
    }
  }
}
