// What a code restore to each prompt would do if it were made now.
import { existsSync, lstatSync } from 'node:fs';
import { outsideWritesNow } from '../../analysis/disk/outside-writes.js';
import type { FileResult } from '../../analysis/rewind/file-result.js';
import type { FullHistory } from '../../analysis/rewind/history.js';
import { type Judgement, judge, judgementOf } from '../../analysis/rewind/judge.js';
import { historyReader } from '../../archive/history.js';
import { findById, type Session } from '../../archive/lookup.js';
import type { Archive } from '../../archive/queries.js';
import { backupPaths, callIdReader, promptsInSession, type SessionPrompt } from '../../archive/records.js';
import { compareText } from '../../collections.js';
import { END_OF_TIME } from '../../model/time/bounds.js';
import { isFolder } from '../../sources/project/files.js';
import { ProjectLookups } from '../../sources/project/lookups.js';
import { callAdder, countOutcomes, countVerdicts, type FileRow, type Remarks, recordingOf } from '../rewinds/data.js';

export type CheckpointsReport = ReturnType<typeof checkpointsReport>;
export type CheckpointDetail = ReturnType<typeof checkpointDetail>;

export interface DiskWarning {
  path: string;
  problem: 'symbolic-link' | 'hard-link' | 'backup-missing';
}

export function checkpointsReport(archive: Archive, session: Session, limit: number) {
  const prompts = promptsInSession(archive.db, session.session_id);
  const { preview, warnings } = previewer(archive, session);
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

export function checkpointDetail(archive: Archive, session: Session, typed: string) {
  const prompts = promptsInSession(archive.db, session.session_id).reverse();
  const prompt = findById(
    'prompt',
    typed,
    prompts,
    (each) => each.prompt_id,
    (each) => archive.localDay(each.ts),
  );
  const { preview, warnings } = previewer(archive, session);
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

function historyWithDisk(archive: Archive, { session_id, project, started_at, ended_at }: Session): FullHistory {
  const history = historyReader(archive.db)(session_id);
  // A preview is about this moment, so what the disk says is not stored.
  const disk = new ProjectLookups([], project !== '/' && isFolder(project));
  const now = outsideWritesNow(history, disk, { project, startedAt: started_at, endedAt: ended_at });
  return { ...history, outsideWrites: [...history.outsideWrites, ...now].sort((a, b) => compareText(a.at, b.at)) };
}

function previewer(archive: Archive, session: Session) {
  const { session_id, forked_from } = session;
  const history = historyWithDisk(archive, session);
  const callIdOf = callIdReader(archive.db);
  const backups = backupPaths(archive.db, [session_id, forked_from ?? session_id]);
  const found = new Map<string, DiskWarning>();
  const links = new Map<string, DiskWarning['problem'] | null>();

  function onDisk(result: FileResult, promptId: string): FileResult {
    const { path } = result;
    if (path === null || result.outcome !== 'restored') return result;
    if (!links.has(path)) links.set(path, linkKindOf(path));
    const backup = backups.get(history.checkpoints.backupFor(promptId, path, END_OF_TIME)?.name ?? '');
    const problem = links.get(path) ?? (backup !== undefined && !existsSync(backup) ? 'backup-missing' : null);
    if (!problem) return result;
    found.set(path, { path, problem });
    return { ...result, outcome: 'maybe-left-behind', reason: problem === 'backup-missing' ? problem : 'link' };
  }

  function preview({ prompt_id, ts, kind, text, rewound }: SessionPrompt) {
    const recorded = judge(history, {
      target: { promptId: prompt_id, ts },
      until: END_OF_TIME,
    });
    const {
      verdict,
      reason,
      files: results,
    } = judgementOf(
      recorded.files.map((result) => onDisk(result, prompt_id)),
      recorded,
    );
    const files = results.map(
      ({ call, ...result }): FileRow => ({ ...result, call_id: call === null ? null : callIdOf(call) }),
    );
    const has_checkpoint = history.checkpoints.of(prompt_id) !== undefined;
    return {
      prompt_id,
      ts,
      kind,
      text,
      rewound: rewound === 1,
      has_checkpoint,
      verdict,
      reason,
      files,
      ...remarksOf(recorded.remarks),
    };
  }

  function remarksOf(remarks: Judgement['remarks']): Remarks {
    const sorted: Remarks = { assumptions: [], git_actions: [] };
    for (const { call, kind, text, evidence } of remarks) {
      const call_id = callIdOf(call);
      if (kind === 'assumption') sorted.assumptions.push({ call_id, assumption: text });
      else sorted.git_actions.push({ call_id, git_action: kind, git_command: text, evidence });
    }
    return sorted;
  }

  return { preview, warnings: () => [...found.values()] };
}

function linkKindOf(path: string): DiskWarning['problem'] | null {
  try {
    const stats = lstatSync(path);
    if (stats.isSymbolicLink()) return 'symbolic-link';
    return stats.isFile() && stats.nlink > 1 ? 'hard-link' : null;
  } catch {
    // The project is on another machine, or the file is deleted and a restore would write it anew.
    return null;
  }
}
