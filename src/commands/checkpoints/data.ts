// What a code restore to each prompt would do if it were made now.

import { existsSync, lstatSync } from 'node:fs';
import { LiveHistories } from '../../archive/live.js';
import { type ArchivedSession, findById } from '../../archive/lookup.js';
import type { Archive } from '../../archive/queries.js';
import { backupPaths, promptsInSession, type SessionPrompt } from '../../archive/records.js';
import { attempt } from '../../attempt.js';
import { previewer, type Remark } from '../../investigation/verdicts.js';
import {
  callAdder,
  countOutcomes,
  countVerdicts,
  type Remarks,
  type RewindFileRow,
  recordingOf,
} from '../rewind-report/data.js';

export type CheckpointsReport = ReturnType<typeof checkpointsReport>;
export type CheckpointDetail = ReturnType<typeof checkpointDetail>;

export interface DiskWarning {
  path: string;
  problem: 'symbolic-link' | 'hard-link' | 'backup-missing';
}

export function checkpointsReport(archive: Archive, session: ArchivedSession, limit: number) {
  const prompts = promptsInSession(archive.db, session.session_id);
  const { preview, warnings } = previewsOf(archive, session);
  const rows = prompts.slice(-limit).map(preview);
  const totals = { prompts: prompts.length, ...countVerdicts(rows) };
  return {
    session_id: session.session_id,
    project: session.project,
    title: session.title,
    rows,
    totals,
    warnings: warnings(),
    recording: recordingOf(archive, session.session_id, null),
  };
}

export function checkpointDetail(archive: Archive, session: ArchivedSession, typed: string) {
  const prompts = promptsInSession(archive.db, session.session_id).reverse();
  const prompt = findById(
    'prompt',
    typed,
    prompts,
    (each) => each.prompt_id,
    (each) => archive.localDay(each.ts),
  );
  const { preview, warnings } = previewsOf(archive, session);
  const { files, ...row } = preview(prompt);
  const rows = files.map(callAdder(archive));
  return {
    session_id: session.session_id,
    project: session.project,
    ...row,
    rows,
    totals: countOutcomes(files),
    warnings: warnings(),
    recording: recordingOf(archive, session.session_id, null),
  };
}

function previewsOf(archive: Archive, { session_id, forked_from }: ArchivedSession) {
  const { investigation, history } = new LiveHistories(archive.db).of(session_id);
  const backups = backupPaths(archive.db, [session_id, forked_from ?? session_id]);
  const found = new Map<string, DiskWarning>();
  const judgeNow = previewer(investigation, history, (path, backupName) => {
    const backup = backups.get(backupName);
    const problem = linkKindOf(path) ?? (backup !== undefined && !existsSync(backup) ? 'backup-missing' : null);
    if (problem) found.set(path, { path, problem });
    return problem && (problem === 'backup-missing' ? problem : 'link');
  });

  function preview({ prompt_id, ts, kind, text, rewound }: SessionPrompt) {
    const { verdict, reason, files, remarks } = judgeNow({ promptId: prompt_id, ts });
    return {
      ...{ prompt_id, ts, kind, text },
      rewound: rewound === 1,
      has_checkpoint: investigation.checkpoints.hasCheckpoint(prompt_id),
      verdict,
      reason,
      files: files.map(({ change, ...file }): RewindFileRow => ({ ...file, call_id: change.by?.call ?? null })),
      ...sortedRemarks(remarks),
    };
  }

  return { preview, warnings: () => [...found.values()] };
}

function sortedRemarks(remarks: Remark[]): Remarks {
  const sorted: Remarks = { assumptions: [], git_actions: [] };
  for (const { callId: call_id, kind, text, evidence } of remarks) {
    if (kind === 'assumption') sorted.assumptions.push({ call_id, assumption: text });
    else sorted.git_actions.push({ call_id, git_action: kind, git_command: text, evidence });
  }
  return sorted;
}

/** The project may be on another machine, or the file deleted, and a restore would then write it anew. */
function linkKindOf(path: string): DiskWarning['problem'] | null {
  const stats = attempt(() => lstatSync(path));
  if (stats?.isSymbolicLink()) return 'symbolic-link';
  return stats?.isFile() && stats.nlink > 1 ? 'hard-link' : null;
}
