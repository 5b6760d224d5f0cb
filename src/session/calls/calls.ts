// Works out what a session's calls did, in the order in which they ended, since one call leaves state to the next.
import { compareText } from '../../collections.js';
import type { SessionFolders } from '../../history/scope.js';
import { homeOf, resolvePath, spellLike } from '../../model/paths.js';
import { repositoryTop } from '../../sources/project/repository.js';
import type { Prompt } from '../conversation.js';
import { marksOf, type SessionFacts } from '../facts.js';
import type { Session } from '../session.js';
import { cancelBranchVisits } from './branch-visits.js';
import { type CallEffects, type CallSurroundings, effectsOfCall } from './call-effects.js';
import { Folders } from './folders.js';
import { Jobs } from './jobs.js';
import { logsOf } from './unseen-work.js';

export interface SessionCall {
  call: SessionFacts['calls'][number];
  result: SessionFacts['results'][number] | undefined;
  prompt: Prompt | null;
  /** When it ended, which is its place among the session's calls. */
  at: string;
  cwd: string;
  effects: CallEffects;
}

const CD_COMMAND = /^\/cd\b/;

export function foldersOf({ facts: { events, prompts, marks }, row: { project }, disk }: Session): SessionFolders {
  const folderOf = (recorded: string) => spellLike(project, resolvePath(project, recorded));
  const relocations = events.flatMap(({ kind, name }) => (kind === 'root-moved' ? (name ?? []) : []));
  // Only the next prompt tells where /cd went.
  const afterCd = prompts.flatMap(({ text }, index) => (CD_COMMAND.test(text) ? (prompts[index + 1]?.cwd ?? []) : []));
  const top = disk.ask(repositoryTop, project) ?? project;
  return {
    project: top,
    movedTo: [...new Set([...(top === project ? [] : [project]), ...relocations, ...afterCd])].map(folderOf),
    scratchpads: marks.flatMap(({ kind, value }) => (kind === 'scratchpad' ? folderOf(value) : [])),
  };
}

export function callsOf(session: Session): SessionCall[] {
  const { facts, family, conversation, disk, cache } = session;
  const { project } = session.row;
  const folders = new Folders(facts, project);
  const around: CallSurroundings = {
    cwd: project,
    permissionMode: null,
    project,
    disk,
    cache,
    home: homeOf(project),
    shell: marksOf(facts, 'shell').at(-1),
    earlier: new Map<string, string | null>(),
    hasLog: logsOf(facts),
    jobs: new Jobs(facts, (callId) => family.resultOf(callId)),
  };
  cache.dependOn(project, around.shell);

  const calls = inOrder(session).map(({ call, prompt, result, at }) => {
    const cwd = folders.before(call, conversation.promptBefore(call.ts));
    folders.after(call, result);
    // One object serves all calls, which is much faster than a copy for each.
    around.cwd = cwd;
    around.permissionMode = prompt?.permissionMode ?? null;
    const { tool, command, path, detail, ts } = call;
    cache.dependOn(tool, command, path, detail, ts, result?.ending, result?.detail, cwd, around.permissionMode);
    return { call, result, prompt, at, cwd, effects: effectsOfCall(call, result, around) };
  });
  cancelBranchVisits(calls, facts);
  return calls;
}

function inOrder({ facts, family, conversation }: Session) {
  const calls = facts.calls.map((call) => {
    const result = family.resultOf(call.callId);
    const prompt = conversation.promptOf(call);
    // Clocks go backwards, but a call never comes before its prompt.
    const ended = result && result.ts > call.ts ? result.ts : call.ts;
    return { call, prompt, result, at: prompt && prompt.ts > ended ? prompt.ts : ended };
  });
  // The sort is stable, and the calls come in the order in which they were made.
  return calls.sort((a, b) => compareText(a.at, b.at));
}
