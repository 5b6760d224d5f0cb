import type { Archive } from '../../archive/queries.js';

export interface Finding {
  rule: string;
  variant: string;
  evidence: string;
  call_id: string;
  session_id: string;
  project: string;
  ts: string;
  path: string | null;
  detail: string | null;
  source_file: string;
  source_line: number;
  command: string | null;
  check_result: string | null;
}

export type FindingsReport = ReturnType<typeof findingsReport>;

export function findingsReport(archive: Archive, rule: string | null, limit: number) {
  const counts = archive.query<{ rule: string; variant: string; findings: number; calls: number }>('finding-counts', {
    rule,
  });
  const by_rule: Record<string, number> = {};
  for (const count of counts) by_rule[count.rule] = (by_rule[count.rule] ?? 0) + count.findings;
  return {
    rows: archive.query<Finding>('findings', { rule, limit: Number.isFinite(limit) ? limit : null }),
    totals: { findings: counts.reduce((sum, count) => sum + count.findings, 0), by_rule, by_variant: counts },
  };
}
