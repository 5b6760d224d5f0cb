import type { ArchivedSession } from '../../archive/lookup.js';
import type { Archive } from '../../archive/queries.js';
import { type Match, Newest } from './match.js';
import { storedSearch } from './stored.js';
import { SearchTerms } from './terms.js';

interface SearchOptions {
  limit: number;
  readsTranscripts: boolean;
  /** Text is masked before it is cut, since a part of a secret is not known for one. */
  mask(text: string): string;
}

export type SearchReport = Awaited<ReturnType<typeof searchReport>>;

/** A term with spaces is a phrase. If nothing holds the phrase, its words are looked for one by one. */
export async function searchReport(archive: Archive, typed: string[], options: SearchOptions) {
  const words = typed.flatMap((term) => term.split(/\s+/));
  let matches = await search(archive, new SearchTerms(typed), options);
  const isSplit = matches.length === 0 && words.length > typed.length;
  if (isSplit) matches = await search(archive, new SearchTerms(words), options);
  const rows = matches.slice(0, options.limit).map(({ session, ...match }) => ({
    session_id: session.session_id,
    project: session.project,
    repository: session.repository,
    ts: match.ts,
    kind: match.kind,
    tool: match.tool,
    call_id: match.call_id,
    prompt_id: match.prompt_id,
    excerpt: match.text,
    source_file: match.source_file,
    source_line: match.source_line,
  }));
  return {
    terms: typed,
    as_separate_words: isSplit,
    read_transcripts: options.readsTranscripts,
    rows,
    has_more: matches.length > rows.length,
  };
}

/** The newest matches, with their text cut to an excerpt: one more than the limit, if there are so many. */
async function search(archive: Archive, terms: SearchTerms, { limit, readsTranscripts, mask }: SearchOptions) {
  const { since, until } = archive.filter;
  const isInPeriod = ({ ts }: Match) => (since === null || ts >= since) && (until === null || ts < until);
  const excerptOf = (text: string) => terms.excerptOf(mask(text));
  const sessions = archive.query<ArchivedSession>('sessions');
  const matchesIn = storedSearch(archive, terms);

  const most = limit + 1;
  const stored = new Newest(most);
  for (const session of sessions) {
    if (stored.hasRoomAt(session.ended_at)) stored.add(matchesIn(session).filter(isInPeriod));
  }
  const matches = stored.matches.map((match) => ({ ...match, text: excerptOf(match.text) }));
  if (!readsTranscripts) return matches;

  const { searchTranscripts } = await import('./transcripts.js');
  const recordOf = ({ source_file, source_line }: Match) => `${source_file}:${source_line}`;
  const known = new Set(matches.map(recordOf));
  const knownCalls = new Set(matches.map((match) => match.call_id));
  const isNew = (match: Match) =>
    !known.has(recordOf(match)) && !(match.kind === 'input' && knownCalls.has(match.call_id));
  const isWanted = (match: Match) => isInPeriod(match) && isNew(match);
  const all = new Newest(most);
  all.add(matches);
  all.add(await searchTranscripts(archive, { sessions, terms, most, isWanted, shorten: excerptOf }));
  return all.matches;
}
