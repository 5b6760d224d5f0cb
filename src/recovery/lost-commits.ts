// Commits that the chosen calls took off every branch. Git keeps them for some weeks, but no longer shows them.

import type { RecalledCall } from '../session/calls/recalled-call.js';
import { usesGit } from '../session/calls/recalled-call.js';
import type { Case } from './case.js';

export interface LostCommits {
  call_id: string;
  /** Newest first. Empty if the repository cannot be read. */
  commits: { id: string; subject: string }[];
  /** The command that puts them on a branch again, or helps to find them. */
  advice: string;
}

/** What `git branch -D` and `git stash drop` print. */
const NAMED_AS_DROPPED = /^(?:Deleted branch .* \(was |Dropped \S+ \()([0-9a-f]{7,64})\)/gm;

export function lostCommits({ workedOut: { records }, incident, history }: Case): LostCommits[] {
  const { git } = records;
  const chosen = new Set(
    history.activities.all.flatMap((by) => (by.kind === 'call' && incident.covers(by) ? by.call : [])),
  );
  const usingGit = records.sources.calls.filter((call) => chosen.has(call.id) && usesGit(call.effects));
  const shown = new Set<string>();
  return usingGit.flatMap((call): LostCommits[] => {
    const printed = [...(call.record?.output?.matchAll(NAMED_AS_DROPPED) ?? [])].map(([, id]) => id as string);
    const dropped = hasAct(call, 'branch-delete') || hasAct(call, 'stash-drop') ? printed : [];
    if (!git) {
      const advice = [...dropped.map(branchAt), ...(resetsToOtherCommit(call) ? ['git reflog'] : [])];
      return advice.map((each) => ({ call_id: call.id, commits: [], advice: each }));
    }
    const resets = git.moves().filter(({ move, call: cause }) => cause === call && move.message.startsWith('reset'));
    return [...resets.flatMap(({ move }) => move.from ?? []), ...dropped].flatMap((tip) => {
      const commits = git.repository.unreachableFrom(tip).filter(({ id }) => !shown.has(id));
      for (const { id } of commits) shown.add(id);
      return commits[0] ? { call_id: call.id, commits, advice: branchAt(commits[0].id) } : [];
    });
  });
}

const hasAct = (call: RecalledCall, wanted: string) => call.effects.gitActs.some(({ act }) => act === wanted);

const resetsToOtherCommit = (call: RecalledCall) =>
  hasAct(call, 'reset-hard') &&
  call.ran('git reset').some(({ args }) => args.some((word) => !word.startsWith('-') && word !== 'HEAD'));

const branchAt = (id: string) => `git branch recovered-${id.slice(0, 8)} ${id.slice(0, 12)}`;
