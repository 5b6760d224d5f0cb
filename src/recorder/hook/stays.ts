// The commits and pushes of the undone prompts, which no restore of files takes back.
import { attempt } from '../../attempt.js';
import { quoted } from '../../output/paste.js';
import { plural, someOf } from '../../output/words.js';
import { repositories } from '../../sources/project/commits.js';
import type { Recording } from './history.js';

const COMMIT = /^commit(?: \(\w+\))?: /;
const LONGEST_SUBJECT = 40;

export function whatStays({ project, journal }: Recording, since: string): string[] {
  const moves = attempt(() => repositories.of(project)?.headMoves()) ?? [];
  // Git keeps whole seconds.
  const commits = moves
    .filter(({ time, message }) => time >= Date.parse(since) - (Date.parse(since) % 1000) && COMMIT.test(message))
    .map(({ to, message }) => `${to.slice(0, 7)} ${quoted(message.replace(COMMIT, '').slice(0, LONGEST_SUBJECT))}`);
  const calls = [...journal.calls.values()].filter(({ timestamp }) => timestamp >= since);
  const pushes = calls.filter(({ gitActs }) => gitActs?.some(({ act }) => act === 'push' || act === 'force-push'));
  // A call that was refused has no snapshot after it.
  const ran = new Set(journal.snapshots.map(({ call }) => call?.id));
  const bundles = calls.flatMap(({ call, savedCommits = [] }) => (ran.has(call) ? savedCommits : []));
  return [
    commits.length > 0 && `${plural(commits.length, 'commit stays', 'commits stay')}: ${someOf(commits, 2)}`,
    pushes.length > 0 && `What was pushed stays on the remote (${plural(pushes.length, 'push', 'pushes')}).`,
    bundles.length > 0 &&
      `A removed .git does not come back. Its unpushed commits are in ${someOf(
        bundles.map(({ bundle }) => quoted(bundle)),
        1,
      )}`,
  ].filter((line) => line !== false);
}
