import { ruleNamed } from '../../analysis/rules/index.js';
import type { Zone } from '../../model/time/zone.js';
import { moreRows, NOTHING_MATCHES, pathIn, RECORD_NOTE, recordAt } from '../../output/names.js';
import { lead, type Page, table, text } from '../../output/page.js';
import { paste } from '../../output/paste.js';
import { count, plural, someOf } from '../../output/words.js';
import type { FindingsReport } from './data.js';

export function findingsPage({ rows, totals }: FindingsReport, zone: Zone): Page {
  const [newest] = rows;
  if (!newest) return [lead('No call was tagged.'), text(NOTHING_MATCHES)];
  const counts = Object.entries(totals.by_rule).map(([rule, findings]) => `${count(findings)} ${rule}`);
  return [
    lead(`${plural(totals.findings, 'finding')}: ${someOf(counts, counts.length)}.`),
    table(rows, [
      ['Day', 'fixed', (row) => ({ short: zone.day(row.ts), full: zone.minute(row.ts) })],
      ['Rule', 'fixed', (row) => row.rule],
      ['Variant', 'line', (row) => row.variant],
      ['What', 'path', (row) => ruleNamed(row.rule).subject({ ...row, file: pathIn(row.project, row.path) })],
      ['Record', 'fixed', recordAt],
      ['Evidence', 'fixed', (row) => row.evidence, 'optional'],
      ['Command', 'line', (row) => row.command?.slice(0, 200) ?? null, 'optional'],
    ]),
    moreRows(rows.length, totals.findings),
    text(`${RECORD_NOTE} \`${paste`ccsleuth explain ${newest.rule}`}\` says what a rule means.`),
  ];
}
