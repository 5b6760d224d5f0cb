import { ruleNamed } from '../../analysis/rules/index.js';
import type { Zone } from '../../model/time/zone.js';
import { moreRows, NOTHING_MATCHES, pathIn, RECORD_NOTE, recordAt } from '../../output/names.js';
import { type ColumnOf, lead, type Page, table, text } from '../../output/page.js';
import { paste } from '../../output/paste.js';
import { count, plural, someOf } from '../../output/words.js';
import { commandLine } from '../timeline/command-words.js';
import type { Finding, FindingsReport } from './data.js';

const CHECKS_COLUMN: ColumnOf<Finding> = ['Checks', 'fixed', (row) => row.check_result, 'optional'];

export function findingsPage({ rows, totals }: FindingsReport, zone: Zone): Page {
  const [newest] = rows;
  if (!newest) return [lead('No call was tagged.'), text(NOTHING_MATCHES)];
  const counts = Object.entries(totals.by_rule).map(([rule, findings]) => `${count(findings)} ${rule}`);
  return [
    lead(`${plural(totals.findings, 'finding')}: ${someOf(counts, counts.length)}.`),
    table(rows, [
      ['Day', 'fixed', (row) => ({ short: zone.day(row.ts), full: zone.minute(row.ts) })],
      ['Rule', 'fixed', (row) => row.rule],
      ['What', 'text', (row) => ruleNamed(row.rule).subject({ ...row, file: pathIn(row.project, row.path) }), 'main'],
      ['Record', 'fixed', recordAt],
      ['Variant', 'fixed', (row) => row.variant, 'optional'],
      ['Evidence', 'fixed', (row) => row.evidence, 'optional'],
      ['Command', 'line', (row) => row.command && commandLine(row.project, row.command), 'optional'],
      ...(rows.some((row) => row.check_result) ? [CHECKS_COLUMN] : []),
    ]),
    moreRows(rows.length, totals.findings),
    text(`${RECORD_NOTE} \`${paste`ccsleuth explain ${newest.rule}`}\` says what a rule means.`),
  ];
}
