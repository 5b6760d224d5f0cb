// Searches the transcripts and their kept copies, for the text that the database does not hold.
import type { ArchivedSession } from '../../archive/lookup.js';
import type { Archive } from '../../archive/queries.js';
import { sessionsNamedBy, transcriptFiles } from '../../archive/search-sources.js';
import { compareText } from '../../collections.js';
import { type Passage, readProse } from '../../sources/transcripts/prose.js';
import { type Match, Newest } from './match.js';
import type { SearchTerms } from './terms.js';

interface TranscriptSearch {
  sessions: ArchivedSession[];
  terms: SearchTerms;
  most: number;
  isWanted(match: Match): boolean;
  /** Is given each text that matches, so that a search for a common word does not hold every transcript. */
  shorten(text: string): string;
}

/** The newest matches. */
export async function searchTranscripts(archive: Archive, search: TranscriptSearch): Promise<Match[]> {
  const sessions = new Map(search.sessions.map((session) => [session.session_id, session]));
  const newest = new Newest(search.most);
  const seen = new Set<string>();
  for (const { path, endedAt } of filesToRead(archive, sessions)) {
    if (endedAt !== null && !newest.hasRoomAt(endedAt)) continue;
    const found: Match[] = [];
    await readProse(archive.kept, path, (passage) => {
      const match = matchOf(passage, path, sessions);
      if (!match || !newest.hasRoomAt(match.ts) || !search.terms.areAllIn(match.text)) return;
      const identity = identityOf(passage, path);
      if (seen.has(identity) || !search.isWanted(match)) return;
      seen.add(identity);
      found.push({ ...asStored(archive, match, passage.uuid), text: search.shorten(match.text) });
    });
    newest.add(found);
  }
  return newest.matches;
}

function matchOf(passage: Passage, path: string, sessions: Map<string, ArchivedSession>): Match | null {
  const { kind, text, ts, callId, line } = passage;
  const session = sessions.get(passage.sessionId ?? '');
  if (!session || ts === null || kind === 'other') return null;
  return {
    session,
    ts,
    kind,
    tool: null,
    call_id: callId,
    prompt_id: null,
    text,
    source_file: path,
    source_line: line,
  };
}

/** A fork repeats the records of its parent, and a `progress` record those of a subagent. Each is to be found once. */
const identityOf = ({ kind, uuid, callId, line }: Passage, path: string) =>
  `${kind} ${uuid ?? `${path}:${line}`} ${callId}`;

/**
 * Newest first, without the files that are named after other sessions. `endedAt` is null for a file whose path names no
 * session.
 */
function filesToRead(
  archive: Archive,
  wanted: Map<string, ArchivedSession>,
): { path: string; endedAt: string | null }[] {
  const paths = transcriptFiles(archive.db);
  const owners = new Map(sessionsNamedBy(archive.db, paths).map(({ file, session }) => [file, session]));
  return paths
    .map((path) => ({ path, endedAt: wanted.get(owners.get(path) ?? '')?.ended_at ?? null }))
    .filter(({ path, endedAt }) => endedAt !== null || !owners.has(path))
    .sort((a, b) => compareText(b.endedAt ?? '', a.endedAt ?? ''));
}

/** Adds what the archive knows of the call or the prompt that the passage belongs to. */
function asStored(archive: Archive, match: Match, uuid: string | null): Match {
  if (match.call_id !== null) {
    const [call] = archive.query<Pick<Match, 'tool' | 'prompt_id'>>('call', { call: match.call_id });
    return call ? { ...match, tool: call.tool, prompt_id: call.prompt_id } : { ...match, call_id: null };
  }
  const isPrompt = match.kind === 'user' && archive.query('records-by-id', { id: uuid }).length > 0;
  return isPrompt ? { ...match, kind: 'prompt', prompt_id: uuid } : match;
}
