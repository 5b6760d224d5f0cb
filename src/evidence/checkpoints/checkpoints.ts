// The backups that Claude Code took: what they show of files, and which of them a restore uses.
import { compareText, groupBy } from '../../collections.js';
import type { Backup, Backups, Held, Names, Testimony } from '../../history/types.js';
import type { Prompted } from '../../model/prompted.js';
import { earliest, later } from '../../model/time/bounds.js';
import type { SessionCall } from '../../session/calls/calls.js';
import type { Session } from '../../session/session.js';
import { EDIT_TOOLS } from '../../sources/claude/tools.js';
import type { Speller } from '../../sources/project/true-spelling.js';
import { datedByEdits, type Edit } from './late-backups.js';
import { backupLocator } from './locate.js';

export interface BackupFile extends Backup {
  path: string;
  /** '' when the file did not exist. */
  name: string;
  names: Names | null;
}

/** Claude Code takes one for each prompt. It holds a backup of every tracked file, the old one if that still fits. */
export interface Checkpoint extends Prompted {
  backups: Map<string, BackupFile>;
}

export class Checkpoints implements Backups {
  /** In order of time. */
  readonly all: Checkpoint[];
  readonly files: BackupFile[];
  private readonly byPrompt = new Map<string, Checkpoint>();
  private readonly first = new Map<string, BackupFile>();

  constructor(
    private readonly session: Session,
    calls: SessionCall[],
    private readonly spell: Speller,
  ) {
    const stored = session.facts.checkpoints;
    const files = this.filesById(stored.backups.length === 0 ? [] : calls);
    this.files = [...files.values()];
    const byId = new Map<number, Checkpoint>();
    for (const { id, promptId, ts } of stored.snapshots) {
      const checkpoint = { promptId, ts: ts ?? '', backups: new Map() };
      byId.set(id, checkpoint);
      this.byPrompt.set(promptId, checkpoint);
    }
    for (const [snapshotId, backupId] of stored.entries) {
      const [held, backup] = [byId.get(snapshotId)?.backups, files.get(backupId)];
      // A delta adds to its snapshot, and never replaces what that holds.
      if (held && backup && backup.at < (held.get(backup.path)?.at ?? '~')) held.set(backup.path, backup);
    }
    this.all = [...byId.values()].filter(({ ts }) => ts);
    this.all.sort((a, b) => compareText(a.ts, b.ts) || compareText(a.promptId, b.promptId));
    if (this.first.size > 0) this.dateLateBackups(calls);
  }

  private filesById(calls: SessionCall[]): Map<number, BackupFile> {
    const changed = new Set(calls.flatMap(({ effects }) => effects.changes.flatMap(({ path }) => path ?? [])));
    const locate = backupLocator(this.session.row.project, changed);
    const stored = this.session.facts.checkpoints.backups.toSorted((a, b) => compareText(a.ts, b.ts));
    const lastWritten = new Map(stored.map(({ name, ts }) => [name, ts]));
    const files = new Map<number, BackupFile>();
    for (const recorded of stored) {
      const { id, name, ts } = recorded;
      // A name that is used again was written over: the file no longer holds the earlier backup.
      const bytes = (lastWritten.get(name) === ts && recorded.digest) || undefined;
      const names = name === '' ? null : { label: `${name} ${ts}`, ...(bytes && { bytes }) };
      const file = { path: this.spell(locate(recorded)), name, at: ts, names, isMissing: name !== '' && !bytes };
      files.set(id, file);
      if (!this.first.has(file.path)) this.first.set(file.path, file);
    }
    return files;
  }

  private dateLateBackups(calls: SessionCall[]): void {
    const edits = calls
      .filter(({ call }) => call.agent === null && EDIT_TOOLS.has(call.tool))
      .flatMap(({ call, at, effects }) => effects.changes.map((claim): Edit => ({ from: call.ts, to: at, claim })));
    const editsByPath = groupBy(edits, ({ claim }) => claim.path);
    for (const [path, backup] of this.first) {
      const keptAt = this.all.find(({ ts, backups }) => ts > backup.at && backups.get(path) === backup);
      Object.assign(backup, datedByEdits(backup, editsByPath.get(path) ?? [], keptAt));
    }
  }

  /** A first backup shows its own file, and a checkpoint all that were tracked before it. */
  testimony(): Testimony {
    const promptTimes = new Map(this.session.facts.prompts.map(({ promptId, ts }) => [promptId, ts]));
    const held = (record: string | null, from: string, to: string, files: BackupFile[]): Held => {
      const named = new Map(files.map(({ path, names }) => [path, names]));
      return { says: 'held', source: 'checkpoints', record, during: { from, to }, files: named };
    };
    const ofFirsts = [...this.first.values()].flatMap((file) =>
      file.mayBeFrom ? [] : held(null, file.at, file.at, [file]),
    );
    const ofPrompts = this.all.flatMap((checkpoint) => {
      const { promptId, ts } = checkpoint;
      const files = this.filesShownBy(checkpoint);
      // A checkpoint is taken just before its prompt is recorded, or just after.
      return files.length > 0
        ? held(promptId, later(earliest(ts, promptTimes.get(promptId) ?? ts), -1), ts, files)
        : [];
    });
    return { activities: [], evidence: [...ofFirsts, ...ofPrompts] };
  }

  shownBy(checkpoint: Checkpoint): { at: string; paths: Set<string> } {
    return { at: checkpoint.ts, paths: new Set(this.filesShownBy(checkpoint).map(({ path }) => path)) };
  }

  /** A backup that was added later, for a file's first edit, is no part of what the checkpoint saw. */
  private filesShownBy({ ts, backups }: Checkpoint): BackupFile[] {
    return [...backups.values()].filter(({ path }) => (this.first.get(path) as BackupFile).at < ts);
  }

  get isEmpty(): boolean {
    return this.byPrompt.size === 0;
  }

  of(promptId: string): Checkpoint | undefined {
    return this.byPrompt.get(promptId);
  }

  hasCheckpoint(promptId: string): boolean {
    return this.byPrompt.has(promptId);
  }

  tracked(until: string): string[] {
    return [...this.first.values()].flatMap(({ path, at }) => (at <= until ? path : []));
  }

  backupFor({ promptId }: Prompted, path: string, until: string): BackupFile | null {
    const checkpoint = this.byPrompt.get(promptId);
    const backup = checkpoint && (checkpoint.backups.get(path) ?? this.first.get(path));
    return backup && backup.at <= until ? backup : null;
  }
}
