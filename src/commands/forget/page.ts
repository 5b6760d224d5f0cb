import type { KeptCopies } from '../../archive/forget.js';
import { code, lead, type Page, text } from '../../output/page.js';
import { paste } from '../../output/paste.js';
import { plural, shortId } from '../../output/words.js';

interface Forgotten {
  rows: { session_id: string }[];
  totals: { sessions: number };
  kept_copies: KeptCopies[];
}

export function forgetPage({ totals, kept_copies }: Forgotten): Page {
  if (totals.sessions === 0) return [lead('No session lies wholly in that range, so nothing was forgotten.')];
  return [
    lead(`Forgot ${plural(totals.sessions, 'session')}. Claude Code's own transcripts were not touched.`),
    ...kept_copies.flatMap(({ session_id, kept_in, records }) => [
      text(
        `Some of its text is still stored: session ${shortId(kept_in)} holds ${plural(records, 'record')} of ` +
          `${shortId(session_id)} too, and the transcripts do not say which of the two is the fork. To remove them there:`,
      ),
      code(paste`ccsleuth forget ${session_id} --with-copies`),
    ]),
  ];
}
