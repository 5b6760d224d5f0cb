// Which programs can be to blame when a command fails. Only its last statement decides the exit code.
import type { CheckResult } from '../../model/outcome.js';
import type { Effects, FileEffect, LossAct, Setting } from './effects.js';

export class Suspects {
  /** The index of the first change that the last statement made. */
  private firstChange = 0;
  /** For each program that can fail that statement, its changes. */
  private programs: FileEffect[][] = [];
  /** The places in that list of the tests, builds and linters. */
  private checks: number[] = [];
  private losses: { act: LossAct; place: number }[] = [];

  constructor(private readonly effects: Effects) {}

  /** A new statement begins, so the exit codes of the earlier ones no longer count. */
  startStatement(): void {
    this.firstChange = this.effects.changes.length;
    this.programs = [];
    this.checks = [];
    this.losses = [];
  }

  /** Notes something that can fail the statement, with the changes that it makes if it does not. */
  add(changes: FileEffect[] = []): void {
    this.programs.push(changes);
  }

  /** Runs `work`, whose failure does not decide the exit code. */
  ignoring(work: () => void): void {
    const { firstChange, programs, checks, losses } = this;
    this.programs = [];
    this.checks = [];
    this.losses = [];
    work();
    Object.assign(this, { firstChange, programs, checks, losses });
  }

  /** The program that is about to run is a check. */
  noteCheck(): void {
    this.checks.push(this.programs.length);
  }

  /** The exit code no longer says how the checks so far ended, as after `||`. */
  forgetChecks(): void {
    this.checks = [];
  }

  verdictOfChecks(ending: Setting['ending']): CheckResult | undefined {
    if (this.checks.length === 0 || ending === 'unfinished') return;
    if (ending === 'ok') return 'passed';
    const checks = new Set(this.checks);
    return this.programs.every((_, place) => checks.has(place)) ? 'failed' : undefined;
  }

  noteLoss(act: LossAct): void {
    this.losses.push({ act, place: this.programs.length });
  }

  /** The losses of the statement's last program. If the statement failed, that one failed or never ran. */
  lossesToBlame(): LossAct[] {
    return this.losses.filter(({ place }) => place >= this.programs.length - 1).map(({ act }) => act);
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
