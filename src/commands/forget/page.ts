import type { KeptCopies } from '../../archive/forget.js';
import { code, lead, type Page, text } from '../../output/page.js';
import { paste } from '../../output/paste.js';
import { plural, shortId } from '../../output/words.js';

interface Forgotten {
  rows: { session_id: string }[];
  totals: { sessions: number; recorded_only: number; applies: number };
  kept_copies: KeptCopies[];
  kept_own_snapshots: boolean;
}

export const describeKeptCopies = ({ session_id, kept_in, records }: KeptCopies): string =>
  `Session ${shortId(kept_in)} holds ${plural(records, 'record')} of ${shortId(session_id)} too, and the ` +
  'transcripts do not say which of the two is the fork.';

/** `database` is null for the user's own archive. A command to paste must not reach that one by mistake. */
export function forgetPage({ totals, kept_copies, kept_own_snapshots }: Forgotten, database: string | null): Page {
  const { sessions, recorded_only: recordedOnly, applies } = totals;
  const withCopies = (id: string) =>
    database === null
      ? paste`ccsleuth forget ${id} --with-copies`
      : paste`ccsleuth forget ${id} --with-copies --db ${database} --no-ingest`;
  return [
    lead(headline(totals, kept_copies.length > 0)),
    recordedOnly > 0 && text(`Removed the snapshots of ${plural(recordedOnly, 'session')} that only the recorder had.`),
    applies > 0 && text(`Removed the copies saved by ${plural(applies, 'run')} of \`recover --apply\`.`),
    kept_own_snapshots &&
      text(
        `This database is not your own archive, so the recorder's snapshots of ${sessions === 1 ? 'it' : 'them'} ` +
          'stay. To remove those, run the command without --db, --dir and --demo.',
      ),
    ...kept_copies.flatMap((kept) => [
      text(`${describeKeptCopies(kept)} To remove them there:`),
      code(withCopies(kept.session_id)),
    ]),
  ];
}

function headline({ sessions, recorded_only, applies }: Forgotten['totals'], isTextLeft: boolean): string {
  if (isTextLeft) return `Removed ${plural(sessions, 'session')}, but some of the text is still stored.`;
  if (sessions > 0) return `Forgot ${plural(sessions, 'session')}. Claude Code's own transcripts were not touched.`;
  return recorded_only + applies > 0
    ? 'The database had no such session.'
    : 'No session lies wholly in that range, so nothing was forgotten.';
}
