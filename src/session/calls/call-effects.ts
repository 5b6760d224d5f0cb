// What each kind of tool call did to files.
import { posix } from 'node:path';
import { remember } from '../../effects/analyse.js';
import { type Effects, type FileEffect, noEffects, type Read } from '../../effects/trace/effects.js';
import type { Claim } from '../../history/types.js';
import type { CallOutcome } from '../../model/outcome.js';
import { resolvePath } from '../../model/paths.js';
import type { CallDetail, CallFact } from '../../sources/claude/calls.js';
import type { ResultDetail, ResultFact } from '../../sources/claude/results.js';
import { EDIT_TOOLS, USER_SHELL } from '../../sources/claude/tools.js';
import { modifiedAt } from '../../sources/project/writes.js';
import type { EffectsCache } from '../effects-cache.js';
import type { JobEnd, Jobs } from './jobs.js';
import { type CommandSurroundings, effectsOfCommand } from './shell-setting.js';
import { type HasLog, unseenWork } from './unseen-work.js';

/** A change that a call makes, with all that its command or its record says of it. */
export type CallClaim = Omit<FileEffect, 'evidence'> & Claim;

export interface CallEffects extends Omit<Effects, 'changes'> {
  outcome: CallOutcome;
  changes: CallClaim[];
  /** When it ended, for a call that went on in the background. */
  job?: JobEnd;
}

export interface CallSurroundings extends CommandSurroundings {
  permissionMode: string | null;
  hasLog: HasLog;
  jobs: Jobs;
  cache: EffectsCache;
  /** What earlier calls wrote; this call's writes are added. */
  earlier: Map<string, string | null>;
}

const MOST_DESTINATIONS_LOOKED_AT = 100;
const NO_DETAIL = Object.freeze({});

const parse = <Detail>(json: string | null | undefined): Partial<Detail> => (json ? JSON.parse(json) : NO_DETAIL);

const idle = (outcome: CallOutcome): CallEffects => Object.assign(noEffects(), { outcome });

export function effectsOfCall(call: CallFact, result: ResultFact | undefined, around: CallSurroundings): CallEffects {
  const outcome = outcomeOf(call, result);
  if (outcome === 'not-run') return idle(outcome);
  if (call.command !== null) return effectsOfShell(call, call.command, result, outcome, around);
  if (outcome === 'failed') return idle(outcome);
  const path = call.path === null ? null : resolvePath(around.cwd, call.path);
  if (call.tool === 'Read') {
    if (path === null || outcome !== 'ok') return idle(outcome);
    return { ...idle(outcome), reads: [readOf(path, call, result)], opened: [path] };
  }
  if (EDIT_TOOLS.has(call.tool)) return { ...idle(outcome), changes: editOf(path, call, result, around) };

  const detail = parse<ResultDetail>(result?.detail);
  if (detail.removed) return { ...idle(outcome), changes: [removalOf(detail.removed, call, around.cwd)] };
  const { changes, assumptions } = unseenWork(call, parse(call.detail), detail.agent, around);
  const job = changes.length > 0 && detail.task ? around.jobs.endOf(call, detail.task) : undefined;
  return { ...idle(outcome), changes, assumptions, job };
}

function outcomeOf(call: CallFact, result: ResultFact | undefined): CallOutcome {
  if (!result) return 'no-result';
  if (result.ending === 'detached') return parse<CallDetail>(call.detail).background ? 'background' : 'timed-out';
  if (result.ending !== 'rejected') return result.ending;
  return call.command === null ? 'not-run' : 'interrupted';
}

function effectsOfShell(
  call: CallFact,
  command: string,
  result: ResultFact | undefined,
  outcome: CallOutcome,
  around: CallSurroundings,
): CallEffects {
  const detail = parse<ResultDetail>(result?.detail);
  const goesOn = detail.task !== undefined || outcome === 'background' || call.tool === 'Monitor';
  const job = goesOn ? around.jobs.endOf(call, detail.task) : undefined;
  const ending = job ? (job.outcome ?? 'background') : outcome;
  const run = { command, tool: call.tool, outcome: ending, ts: call.ts, clues: detail.clues };
  around.cache.dependOn(ending);
  const effects = around.cache.effects(() => effectsOfCommand(run, around));

  const mayBeRefused = result?.ending === 'rejected' && around.permissionMode !== 'bypassPermissions';
  // A lone edit is over before anyone can press Esc, so it was refused at the dialog.
  if (mayBeRefused && isInstantEdit(effects)) return idle('not-run');
  // With no result, the call may still be waiting at the dialog. The user's own command has none.
  if (mayBeRefused || (!result && call.tool !== USER_SHELL)) return mayNotHaveRun(effects, outcome);

  remember(around.earlier, effects.changes);
  // What a task or a script of the project's writes is not content that the model supplied.
  for (const change of effects.changes) if (change.fromDisk && change.kind === 'edit') change.kind = 'tooling';
  findRealDestinations(effects.changes, call, around);
  // The exit status of a lone command is git's own, and a commit or a push that fails has not been made.
  if (ending === 'failed' && effects.isLone && effects.programs[0]?.name.startsWith('git '))
    effects.gitActs = effects.gitActs.filter(({ act }) => !['commit', 'push', 'force-push'].includes(act));
  return Object.assign(effects, { outcome, job });
}

/** The words of `mv old new` do not say whether `new` was a folder already. If it was, the file went inside. */
function findRealDestinations(changes: FileEffect[], { ts }: CallFact, { disk }: CallSurroundings): void {
  for (const change of changes.length > MOST_DESTINATIONS_LOOKED_AT ? [] : changes) {
    const { path, kind, movedFrom, from = movedFrom } = change;
    if (!disk || !from || !path || kind !== 'file-op' || posix.basename(from) === posix.basename(path)) continue;
    const inside = posix.join(path, posix.basename(from));
    if (modifiedAt(disk, inside, ts) === null) continue;
    change.path = inside;
    for (const removal of changes.filter((each) => each.path === from && each.movedTo === path)) {
      removal.movedTo = inside;
      change.target = removal.target;
    }
  }
}

const isInstantEdit = ({ isLone, changes }: Effects) =>
  isLone &&
  changes.length > 0 &&
  changes.every(({ kind, method }) => kind === 'edit' && (method === 'sed' || method === 'heredoc'));

const mayNotHaveRun = (
  { changes, gitActs, losses, assumptions, readsStdin, stagesWork }: Effects,
  outcome: CallOutcome,
) => ({
  ...idle(outcome),
  changes: changes.map((change): CallClaim => ({ ...change, evidence: 'possible', git: undefined })),
  gitActs: gitActs.map((act) => ({ ...act, evidence: 'possible' as const })),
  losses: losses.map((act) => ({ ...act, evidence: 'possible' as const })),
  assumptions,
  readsStdin,
  stagesWork,
});

const removalOf = (folder: string, { tool }: CallFact, cwd: string): CallClaim => ({
  path: resolvePath(cwd, folder),
  target: 'pattern',
  folder: cwd,
  kind: 'file-op',
  method: tool,
  action: 'delete',
  evidence: 'observed',
});

function readOf(path: string, call: CallFact, result: ResultFact | undefined): Read {
  const { offset, limit } = parse<CallDetail>(call.detail);
  // Subagents' results often lack the line counts, which leaves what was asked for.
  const [first, count, total] = parse<ResultDetail>(result?.detail).lines ?? [offset || 1, limit, Infinity];
  const partial = first > 1 || (count !== undefined && count < total);
  const last = count === undefined ? -1 : first + count - 1;
  return { path, partial, method: 'Read', from: partial ? first : null, to: partial ? last : null };
}

function editOf(
  path: string | null,
  call: CallFact,
  result: ResultFact | undefined,
  { cwd, earlier }: CallSurroundings,
): CallClaim[] {
  const { staged, made, digestBefore, digestAfter } = parse<ResultDetail>(result?.detail);
  if (staged) return [];
  const isDone = path !== null && result?.ending === 'ok';
  if (isDone) earlier.set(path, parse<CallDetail>(call.detail).script ?? null);
  return [
    {
      path,
      target: path ? 'file' : 'unknown',
      folder: cwd,
      kind: 'edit',
      method: call.tool,
      action: 'write',
      evidence: isDone ? 'observed' : 'possible',
      creates: call.tool === 'Write',
      before: made ? null : digestBefore ? { text: digestBefore } : made === false ? {} : undefined,
      // A new file holds just what it was given.
      after: digestAfter ? { text: digestAfter, ...(made && { bytes: digestAfter }) } : undefined,
    },
  ];
}
