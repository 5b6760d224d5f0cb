import { sum } from 'd3-array';
import type { Archive } from '../../archive/queries.js';
import { compareText, groupBy } from '../../collections.js';
import { weekOf } from '../../model/time/zone.js';
import { quotient } from '../../stats/sums.js';

export const DIMENSIONS = ['day', 'week', 'month', 'project', 'machine', 'model', 'version', 'mode'] as const;
export type Dimension = (typeof DIMENSIONS)[number];

export type EditsReport = ReturnType<typeof editsReport>;

const MEASURES = [
  'bash_edits',
  'tool_edits',
  'file_ops',
  'tooling',
  'bash_calls',
  'partial_reads',
  'guard_off',
] as const;
type Counts = Record<(typeof MEASURES)[number], number>;
type Tally = Counts & { bucket: string; method: string | null };

export function editsReport(archive: Archive, by: Dimension) {
  const groupOf = ({ bucket }: Tally) =>
    by === 'week' ? weekOf(bucket) : by === 'month' ? bucket.slice(0, 7) : bucket;
  const tallies = archive.query<Tally>('edit-counts', { by });
  const rows = [...groupBy(tallies, groupOf)].map(([group, inGroup]) => ({ group, ...figuresOf(inGroup) }));
  type Row = (typeof rows)[number];
  const inOrder = (a: Row, b: Row) =>
    by === 'version' ? a.group.localeCompare(b.group, 'en', { numeric: true }) : compareText(a.group, b.group);
  const busiest = (a: Row, b: Row) => b.bash_edits - a.bash_edits || b.tool_edits - a.tool_edits || inOrder(a, b);
  return {
    by,
    rows: rows.sort(['project', 'machine', 'model', 'mode'].includes(by) ? busiest : inOrder),
    totals: figuresOf(tallies),
  };
}

function figuresOf(tallies: Tally[]) {
  const total = (some: Tally[], measure: keyof Counts) => sum(some, (tally) => tally[measure]);
  const counts = Object.fromEntries(MEASURES.map((measure) => [measure, total(tallies, measure)])) as Counts;
  const methods = [...groupBy(tallies, (tally) => tally.method)]
    .flatMap(([method, some]): [string, number][] => (method === null ? [] : [[method, total(some, 'bash_edits')]]))
    .sort((a, b) => b[1] - a[1] || compareText(a[0], b[0]));
  return {
    ratio: quotient(counts.bash_edits, counts.bash_edits + counts.tool_edits),
    ...counts,
    guard_off_share: quotient(counts.guard_off, counts.bash_calls),
    methods: Object.fromEntries(methods),
  };
}
