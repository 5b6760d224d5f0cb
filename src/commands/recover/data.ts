// A patch that takes back what a rewind left behind, and an account of each file that is not in it.
import { existsSync } from 'node:fs';
import { patchText } from '../../analysis/recover/patch.js';
import { coverageOf } from '../../analysis/rewind/coverage.js';
import type { Step } from '../../analysis/rewind/history.js';
import { historyReader } from '../../archive/history.js';
import type { Archive } from '../../archive/queries.js';
import { heldPrompts } from '../../archive/records.js';
import { isWithin } from '../../model/paths.js';
import { type FileFate, type Rewind, rewindDetail } from '../rewinds/data.js';
import { textOnDisk } from './disk.js';
import { type Obstacle, type Rebuilt, rebuild } from './rebuild.js';
import { Witnesses } from './witnesses.js';

export type Cause =
  Obstacle | 'transcript-gone' | 'only-copy' | 'outside' | 'odd-name' | 'not-named' | 'in-doubt' | 'overwritten';

export interface Recovered {
  path: string | null;
  status: 'patched' | 'already-back' | 'cannot';
  cause: Cause | null;
  /** The patch starts from the file as it is now, so it also takes back any later edit by hand. */
  from_disk: boolean;
  /** When the content that it goes back to was seen, if not by the call itself. An edit by hand since then goes too. */
  old_content_at: string | null;
  /** The git command most likely to help. */
  advice: string | null;
}

export type Recovery = Awaited<ReturnType<typeof recovery>>;

export async function recovery(archive: Archive, rewind: Rewind) {
  const { project, session_id, target_prompt_id } = rewind;
  const history = historyReader(archive.db)(session_id);
  const since = heldPrompts(archive.db, session_id).find((prompt) => prompt.prompt_id === target_prompt_id)?.ts ?? '';
  const witnesses = new Witnesses(archive.db, session_id, project, history);
  // Where only the conversation was restored, the checkpointed files were left behind too.
  const codeKept = rewind.code_restored === 'no';
  const files = rewindDetail(archive, rewind).rows.filter((file) => codeKept || file.outcome !== 'restored');
  await witnesses.summon(files.flatMap((file) => file.path ?? []));
  const isHere = existsSync(project);
  const late = new Set(rewind.trace === 'fork' ? history.lateWork(since, rewind.ts) : []);

  const outcomes = files.map((file) => {
    const { path, reason } = file;
    const steps = witnesses
      .stepsOn(path ?? '')
      .filter((step) => late.has(step) || (step.at >= since && step.at < rewind.ts));
    const barred = barrier(file, project, codeKept);
    if (barred || path === null || steps.length === 0) return { file, steps, cause: barred ?? 'not-named' };
    const backup = steps.some((step) => late.has(step))
      ? null
      : history.checkpoints.backupFor(target_prompt_id, path, rewind.ts);
    const skipped = codeKept || reason === 'link' || reason === 'backup-missing';
    const restored = !skipped && backup !== null && coverageOf(steps, backup).kept > 0;
    const rebuilt = rebuild({ path, steps, backup, restored, disk: isHere ? textOnDisk : null }, witnesses);
    if (rebuilt.status !== 'cannot') return { file, steps, rebuilt };
    const isGone =
      /^no-|^looks/.test(rebuilt.obstacle) && steps.some((step) => !existsSync(witnesses.transcriptOf(step)));
    return { file, steps, cause: isGone ? 'transcript-gone' : rebuilt.obstacle };
  }) as { file: FileFate; steps: Step[]; cause?: Cause; rebuilt?: Exclude<Rebuilt, { status: 'cannot' }> }[];

  const stuck = new Set(
    outcomes.flatMap(({ file, cause, steps }) =>
      cause && steps.some((step) => step.action === 'delete') ? file.path : [],
    ),
  );
  let patch = '';
  const rows = outcomes.map(({ file, steps, cause: own, rebuilt }): Recovered => {
    const { path } = file;
    const cause = own ?? (steps.some(({ origin }) => origin !== null && stuck.has(origin)) ? 'only-copy' : null);
    const row = { path, cause, from_disk: false, old_content_at: null, advice: null };
    if (cause || !rebuilt) return { ...row, status: 'cannot', advice: adviceFor(file, cause, steps[0], project) };
    if (rebuilt.status === 'already-back') return { ...row, status: rebuilt.status };
    patch += patchText(relativeTo(project, path as string), rebuilt.reversals);
    return { ...row, status: rebuilt.status, from_disk: rebuilt.fromDisk, old_content_at: rebuilt.seenAt ?? null };
  });

  const count = (status: Recovered['status']) => rows.filter((row) => row.status === status).length;
  const totals = { patched: count('patched'), already_back: count('already-back'), cannot: count('cannot') };
  return {
    rewind_id: rewind.rewind_id,
    project,
    code_restored: rewind.code_restored,
    checked_against_disk: isHere,
    rows,
    totals,
    patch,
  };
}

const relativeTo = (project: string, path: string) => path.slice(project.length).replace(/^\//, '');

function barrier({ path, target, outcome }: FileFate, project: string, codeKept: boolean): Cause | null {
  if (path === null || target !== 'file') return 'not-named';
  if (outcome === 'overwritten') return 'overwritten';
  if (outcome === 'maybe-left-behind' && !codeKept) return 'in-doubt';
  if (!isWithin(project, path)) return 'outside';
  return /[\p{Cc}"\\]/u.test(path) ? 'odd-name' : null;
}

const quoted = (word: string) => (/^[\w./@+,:=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

function adviceFor({ path, target }: FileFate, cause: Cause | null, first: Step | undefined, project: string): string {
  if (path === null) return 'git status --short';
  if (!isWithin(project, path))
    return target === 'file'
      ? `git -C ${quoted(path.replace(/\/[^/]*$/, '') || '/')} diff -- ${quoted(path)}`
      : `git status --short -- ${quoted(path)}`;
  const name = quoted(relativeTo(project, path) || '.');
  if (target !== 'file') return `git status --short -- ${name}`;
  if (cause === 'overwritten') return `git log -p --all -- ${name}`;
  if (cause === 'in-doubt') return `git diff -- ${name}`;
  // A file that looks new may have been written over, and only git knows which.
  if (first?.contentBefore === 0) return `git status --short -- ${name}`;
  return `git restore -p -- ${name}`;
}
