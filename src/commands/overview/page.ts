import type { Zone } from '../../model/time/zone.js';
import { fields, lead, type Page, table } from '../../output/page.js';
import { duration, plural, shortId } from '../../output/words.js';
import { shiftSentence } from '../cost/shifts-page.js';
import { coverageText } from '../doctor/page.js';
import { editsHeadline } from '../edits/page.js';
import { inflationHeadline } from '../inflation/page.js';
import { rewindsHeadline } from '../rewinds/page.js';
import type { Overview } from './data.js';

/** So that it all fits one screen. */
const MONTHS_SHOWN = 4;

function nextSteps({ rewinds, shift, hangs, coverage, totals }: Overview): string {
  const steps = [
    rewinds.last_unsafe_id !== null && `rewinds ${shortId(rewinds.last_unsafe_id)}`,
    rewinds.last_unsafe_id === null && rewinds.uncertain + rewinds.hints > 0 && 'rewinds',
    shift !== null && 'cost',
    coverage.bash_first_sessions + coverage.problems > 0 && 'doctor',
    hangs.calls > 0 && 'query hangs',
    totals.bash_edits > 0 && 'edits',
    'checkpoints',
    '--help',
  ];
  return steps
    .filter(Boolean)
    .slice(0, 3)
    .map((step) => `ccsleuth ${step}`)
    .join('\n');
}

export function overviewPage(overview: Overview, zone: Zone): Page {
  const { rows, shift, hangs, coverage } = overview;
  if (coverage.sessions === 0) return [lead('There is no session to report on.')];
  const months = rows.filter((row) => row.ratio !== null).slice(-MONTHS_SHOWN);
  const unread = coverage.problems > 0 ? `; ${plural(coverage.problems, 'line or file', 'lines or files')} unread` : '';
  return [
    lead(editsHeadline({ ...overview, rows: months })),
    table(months, [
      ['Month', 'fixed', (row) => row.group],
      ['Edits', 'count', (row) => row.bash_edits + row.tool_edits],
      ['Ratio', 'percent', (row) => row.ratio],
      ['', 'bar', (row) => row.ratio],
    ]),
    fields({
      Shift: shift && shiftSentence(shift),
      Inflation: inflationHeadline(overview.inflation),
      Rewinds: rewindsHeadline(overview.rewinds),
      Hangs:
        hangs.calls === 0
          ? 'None.'
          : `${plural(hangs.calls, 'call')} hung on an open stdin, for ${duration(hangs.seconds)}.`,
      Data: `${coverageText(coverage, zone)}${unread}.`,
      Next: nextSteps(overview),
    }),
  ];
}
