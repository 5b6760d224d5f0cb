// The last thing that Claude said in a session. The database does not hold it, so it is read from the transcript.
import type { KeptFiles } from '../../sources/kept/places.js';
import { object } from '../../sources/records/fields.js';
import { type Passage, readProse } from '../../sources/transcripts/prose.js';

export interface ClosingWords {
  text: string;
  ts: string | null;
  source_file: string;
  source_line: number;
  /** How many calls Claude made afterwards. With any, it did not get to report. */
  calls_since: number;
}

/** `api_error` is set if the session's last response was an error, such as a limit. */
export async function endingOf(kept: KeptFiles, transcript: string | null) {
  const ending: { closing_words: ClosingWords | null; api_error: string | null } = {
    closing_words: null,
    api_error: null,
  };
  if (transcript === null) return ending;
  const visit = ({ kind, text, thread, record, ts, line }: Passage) => {
    if (thread !== null || record.type !== 'assistant') return;
    if (record.isApiErrorMessage === true) ending.api_error = text;
    // Claude Code writes some replies itself, such as "No response requested."
    if (record.isApiErrorMessage === true || object(record.message).model === '<synthetic>') return;
    ending.api_error = null;
    if (kind === 'input' && ending.closing_words) ending.closing_words.calls_since++;
    if (kind === 'reply' && text.trim() !== '')
      ending.closing_words = { text: text.trim(), ts, source_file: transcript, source_line: line, calls_since: 0 };
  };
  await readProse(kept, transcript, visit);
  return ending;
}
