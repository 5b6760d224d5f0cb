import { compareText, groupBy } from '../collections.js';
import type { Archive } from '../store/queries.js';
import { weekOf } from '../time/zone.js';

export const DIMENSIONS = ['day', 'week', 'month', 'project', 'model', 'version', 'mode'] as const;
export type Dimension = (typeof DIMENSIONS)[number];

export type EditsReport = ReturnType<typeof editsReport>;

/** The number of calls in a bucket that count towards a measure. */
interface Tally {
  bucket: string;
  measure: string;
  calls: number;
}

export function editsReport(archive: Archive, by: Dimension) {
  const groupOf = ({ bucket }: Tally) =>
    by === 'week' ? weekOf(bucket) : by === 'month' ? bucket.slice(0, 7) : bucket;
  const tallies = archive.query<Tally>('edit-tallies', { by });
  const rows = [...groupBy(tallies, groupOf)].map(([group, inGroup]) => ({ group, ...figuresOf(inGroup) }));
  type Row = (typeof rows)[number];
  const inOrder = (a: Row, b: Row) =>
    by === 'version' ? a.group.localeCompare(b.group, 'en', { numeric: true }) : compareText(a.group, b.group);
  const busiest = (a: Row, b: Row) => b.bash_edits - a.bash_edits || b.tool_edits - a.tool_edits || inOrder(a, b);
  return {
    by,
    rows: rows.sort(['project', 'model', 'mode'].includes(by) ? busiest : inOrder),
    totals: figuresOf(tallies),
  };
}

function figuresOf(tallies: Tally[]) {
  const sums = new Map<string, number>();
  for (const { measure, calls } of tallies) sums.set(measure, (sums.get(measure) ?? 0) + calls);
  const sum = (measure: string) => sums.get(measure) ?? 0;
  const share = (part: number, whole: number) => (whole === 0 ? null : part / whole);
  const bashCalls = sum('bash-edit') + sum('file-op') + sum('tooling') + sum('other-bash');
  const methods = [...sums].flatMap(([measure, calls]): [string, number][] =>
    measure.startsWith('method ') ? [[measure.slice(7), calls]] : [],
  );
  return {
    bash_edits: sum('bash-edit'),
    tool_edits: sum('tool-edit'),
    ratio: share(sum('bash-edit'), sum('bash-edit') + sum('tool-edit')),
    methods: Object.fromEntries(methods.sort((a, b) => b[1] - a[1] || compareText(a[0], b[0]))),
    file_ops: sum('file-op'),
    tooling: sum('tooling'),
    bash_calls: bashCalls,
    partial_reads: sum('partial-read'),
    guard_off: sum('stdin-guard'),
    guard_off_share: share(sum('stdin-guard'), bashCalls),
  };
}
