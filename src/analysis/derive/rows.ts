export interface RewindRow {
  rewindId: string;
  ts: string;
  targetPromptId: string;
  targetTs: string;
  /** Where the backups fit several prompts, the first of them; else the target again. */
  earliestPromptId: string;
  earliestTs: string;
  trace: 'fork' | 'backups';
  /** The snapshot that shows the disk just after it. */
  snapshotId: string;
  clientVersion: string | null;
}
