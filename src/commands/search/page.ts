import type { Zone } from '../../model/time/zone.js';
import { projectNames, RECORD_NOTE } from '../../output/names.js';
import { fields, lead, type Page, text } from '../../output/page.js';
import { count, plural, shortId } from '../../output/words.js';
import { shortRecord } from '../timeline/timeline-table.js';
import type { SearchReport } from './data.js';

type Row = SearchReport['rows'][number];

const NOT_SEARCHED =
  "Add --transcripts to search Claude's replies, the output of tools, what was written to files and the whole of " +
  'long prompts too.';

function labelOf({ kind, tool }: Row): string {
  const labels = {
    prompt: 'Prompt',
    message: 'Typed meanwhile',
    user: 'Sent to Claude',
    reply: 'Claude',
    thinking: "Claude's thinking",
    call: tool === '!' ? 'Your own command' : tool,
    input: tool,
    output: `Output of ${tool ?? 'a tool'}`,
    other: null,
  };
  return labels[kind] ?? 'Call';
}

function headline({ rows, has_more }: SearchReport): string {
  if (has_more) return `These are the newest ${count(rows.length)} matches. --limit 0 shows all.`;
  const sessions = new Set(rows.map((row) => row.session_id)).size;
  return `${plural(rows.length, 'match', 'matches')} in ${plural(sessions, 'session')}.`;
}

export function searchPage(report: SearchReport, zone: Zone): Page {
  const { rows, read_transcripts, as_separate_words } = report;
  if (rows.length === 0) {
    const advice = read_transcripts ? 'Transcripts that are gone, with no kept copy, cannot be read.' : NOT_SEARCHED;
    return [lead('Nothing matches.'), text(advice)];
  }
  const nameOf = projectNames(rows.map((row) => row.repository));
  // A table would leave the excerpt, which is what the reader scans, less than half of the screen.
  const matchBlock = (row: Row) => {
    const record = shortRecord(row) ?? shortId(row.prompt_id ?? '');
    return fields({ [labelOf(row)]: row.excerpt }, `${zone.minute(row.ts)}  ${record}  in ${nameOf(row.repository)}`);
  };
  return [
    lead(headline(report)),
    as_separate_words && text('Nothing holds that exact phrase. These hold all of its words.'),
    ...rows.map(matchBlock),
    text(read_transcripts ? RECORD_NOTE : `${RECORD_NOTE} ${NOT_SEARCHED}`),
  ];
}
