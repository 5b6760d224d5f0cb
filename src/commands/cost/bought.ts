// What the money bought: commits, pull requests and lines.
import type { Archive } from '../../archive/queries.js';
import type { Period } from '../../model/time/period.js';
import { quotient } from '../../stats/sums.js';
import { during, NO_LIMIT } from './periods.js';

export type Bought = ReturnType<typeof boughtIn>;

interface Charged {
  ts: string;
  session_id: string;
  turns: number;
  cost_usd: number | null;
}

interface PullRequestCost extends Charged {
  repository: string | null;
  number: number | null;
  url: string;
}

interface LinesChanged {
  lines_added: number;
  lines_removed: number;
  uncounted_edits: number;
}

const MOST_LISTED = 5;

/** A commit's command holds its message, so it is given only `withText`. */
export function boughtIn(archive: Archive, period: Period, bill: number | null, withText: boolean) {
  const all = { ...during(period), limit: NO_LIMIT };
  const commits = archive.query<Charged & { git_command: string }>('cost-by-commit', all);
  const pullRequests = archive.query<PullRequestCost>('cost-by-pull-request', all);
  const billPer = (made: Charged[]) => (bill === null ? null : quotient(bill, made.length));
  return {
    commits: commits.length,
    pull_requests: pullRequests.length,
    ...(archive.query<LinesChanged>('lines-changed', during(period))[0] as LinesChanged),
    usd_per_commit: billPer(commits),
    usd_per_pull_request: billPer(pullRequests),
    dearest_commits: commits
      .slice(0, MOST_LISTED)
      .map((commit) => ({ ...commit, git_command: withText ? commit.git_command : null })),
    dearest_pull_requests: pullRequests.slice(0, MOST_LISTED),
  };
}
