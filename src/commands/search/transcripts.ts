// Searches the transcripts that are still on disk, for the text that the archive does not keep.
import type { Session } from '../../archive/lookup.js';
import { type Archive, NO_FILTER } from '../../archive/queries.js';
import { transcriptFiles } from '../../archive/search-sources.js';
import { type Passage, readProse } from '../../sources/claude/prose.js';
import type { Match } from './match.js';
import type { Terms } from './terms.js';

/** `shorten` is given each text that matches, so that a search for a common word does not hold every transcript. */
export async function searchTranscripts(
  archive: Archive,
  sessions: Session[],
  terms: Terms,
  shorten: (text: string) => string,
): Promise<Match[]> {
  const wanted = new Map(sessions.map((session) => [session.session_id, session]));
  const matches = new Map<string, Match>();
  for (const path of filesToRead(archive, wanted)) {
    await readProse(path, (passage) => {
      const { kind, text, ts, callId, line } = passage;
      const session = wanted.get(passage.sessionId ?? '');
      if (!session || ts === null || kind === 'other' || !terms.areAllIn(text)) return;
      const key = identityOf(passage, path);
      if (matches.has(key)) return;
      const place = { source_file: path, source_line: line };
      matches.set(key, {
        session,
        ts,
        kind,
        tool: null,
        call_id: callId,
        prompt_id: null,
        text: shorten(text),
        ...place,
      });
    });
  }
  return [...matches.values()].map((match) => withCall(archive, match));
}

/** A fork repeats the records of its parent, and a `progress` record those of a subagent. Each is to be found once. */
const identityOf = ({ kind, uuid, callId, line }: Passage, path: string) =>
  `${kind} ${uuid ?? `${path}:${line}`} ${callId}`;

/** Claude Code puts a session's id in the paths of its transcripts, so other sessions' files need not be opened. */
function filesToRead(archive: Archive, wanted: Map<string, Session>): string[] {
  const stored = archive.query<Session>('sessions', { ...NO_FILTER });
  const unwanted = new Set(stored.map((session) => session.session_id).filter((id) => !wanted.has(id)));
  return transcriptFiles(archive.db)
    .filter(({ path, isGone }) => !isGone && !path.split(/[\\/.]/).some((part) => unwanted.has(part)))
    .map(({ path }) => path);
}

function withCall(archive: Archive, match: Match): Match {
  if (match.call_id === null) return match;
  const [call] = archive.query<Pick<Match, 'tool' | 'prompt_id'>>('call', { call: match.call_id });
  return call ? { ...match, tool: call.tool, prompt_id: call.prompt_id } : { ...match, call_id: null };
}
