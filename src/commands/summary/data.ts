// What Claude did, in one session or in a span of time. The keys come worst first.
import type { ArchivedSession } from '../../archive/lookup.js';
import { type Archive, type Filter, NO_FILTER } from '../../archive/queries.js';
import { groupBy } from '../../collections.js';
import type { Certainty } from '../../model/change.js';
import { type ListedRewind, standingOf } from '../rewind-report/data.js';
import type { Timeline } from '../timeline/data.js';
import { type CheckRun, checksOf } from './checks.js';
import { endingOf } from './closing-words.js';
import { filesOf, isSure, type PlacedChange } from './files.js';
import { withCountsFromDiffs } from './line-counts.js';
import type { Placed } from './place.js';

interface TaggedAct extends Placed {
  rule: string;
  variant: string;
  evidence: Certainty;
  detail: string;
}

interface SeenSecret extends Placed {
  secret_id: string;
  kind: string;
  name: string | null;
  path: string | null;
  variant: string;
  times: number;
}

interface CommitOrPush extends Placed {
  git_action: 'commit' | 'push';
  git_command: string;
  evidence: Certainty;
}

interface PullRequest extends Placed {
  url: string;
  repository: string | null;
  number: number | null;
}

export type WorkSummary = ReturnType<typeof summaryOf> & { sessions?: ArchivedSession[] };
export type SessionSummary = Awaited<ReturnType<typeof sessionSummary>>;

/** What loses data comes before what only publishes it. */
const WORST_VARIANTS = ['database', 'storage', 'infrastructure', 'repository', 'force-push', 'clean', 'reset-hard'];

function severityOf(act: TaggedAct): number {
  const rank = WORST_VARIANTS.includes(act.variant) ? WORST_VARIANTS.indexOf(act.variant) : WORST_VARIANTS.length;
  return isSure(act) ? rank : rank + WORST_VARIANTS.length + 1;
}

function summaryOf(archive: Archive, filter: Filter, changes: PlacedChange[]) {
  const query = <Row>(name: string) => archive.query<Row>(name, { ...filter });
  const acts = query<TaggedAct>('summary-findings').sort((a, b) => severityOf(a) - severityOf(b));
  const git = query<CommitOrPush>('summary-git');
  const { outside, ...files } = filesOf(changes);
  return {
    irreversible: acts.filter(({ rule }) => rule === 'irreversible'),
    secrets: oncePerSecret(query<SeenSecret>('summary-secrets')),
    outside,
    destructive_git: acts.filter(({ rule }) => rule === 'destructive-git'),
    rewinds: query<ListedRewind>('rewinds').filter((rewind) => ['unsafe', 'uncertain'].includes(standingOf(rewind))),
    ...files,
    commits: git.filter(({ git_action }) => git_action === 'commit'),
    pushes: git.filter(({ git_action }) => git_action === 'push'),
    pull_requests: query<PullRequest>('summary-pull-requests'),
    ...checksOf(query<CheckRun>('summary-checks'), changes),
  };
}

/** Each session has a row of its own for a secret. */
function oncePerSecret(secrets: SeenSecret[]): SeenSecret[] {
  return [...groupBy(secrets, ({ secret_id }) => secret_id).values()].map((alike) => ({
    ...(alike[0] as SeenSecret),
    times: alike.reduce((sum, { times }) => sum + times, 0),
  }));
}

/** Of all that the user's filter lets through. */
export function summaryAcrossSessions(archive: Archive): WorkSummary {
  return {
    ...summaryOf(archive, archive.filter, archive.query<PlacedChange>('summary-changes')),
    sessions: archive.query<ArchivedSession>('sessions'),
  };
}

export async function sessionSummary(archive: Archive, { session_id, source_file, totals }: Timeline) {
  const filter = { ...NO_FILTER, session: session_id };
  const changes = await withCountsFromDiffs(archive, archive.query<PlacedChange>('summary-changes', filter));
  return {
    ...summaryOf(archive, filter, changes),
    cost_usd: totals.cost_usd,
    ...(await endingOf(archive.kept, source_file)),
  };
}
