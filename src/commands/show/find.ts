// Turns what the user typed, an id or FILE:LINE, into one record.

import { resolve } from 'node:path';
import type { ArchivedSession } from '../../archive/lookup.js';
import type { Archive } from '../../archive/queries.js';
import { type SessionInFile, sessionsIn, sessionsNamedBy, transcriptFiles } from '../../archive/search-sources.js';
import { Failure, listing } from '../../failure.js';
import { paste } from '../../output/paste.js';
import { type Passage, readProse } from '../../sources/transcripts/prose.js';

/** A call, a prompt or an event that the archive holds. */
export interface StoredRecord {
  type: 'call' | 'prompt' | 'event';
  session_id: string;
  /** Null for an event. */
  id: string | null;
  source_file: string | null;
  source_line: number | null;
}

/** Any other line of a transcript: a reply, say, or one that could not be read. */
export interface OtherLine {
  type: 'line';
  source_file: string;
  source_line: number;
  passages: Passage[];
  problem: string | null;
}

const FILE_AND_LINE = /^(.+):(\d+)$/s;

export async function findRecord(archive: Archive, typed: string, cwd: string): Promise<StoredRecord | OtherLine> {
  // Some gateways' call ids end in a colon and a number too, so ids come first.
  const byId = recordWithId(archive, typed);
  const [, name, line] = FILE_AND_LINE.exec(typed) ?? [];
  if (byId) return byId;
  if (name !== undefined) return recordOnLine(archive, filesCalled(archive, name, cwd), Number(line));
  if (
    typed !== '' &&
    archive.query<ArchivedSession>('sessions').some(({ session_id }) => session_id.startsWith(typed))
  ) {
    throw new Failure(
      `"${typed}" is a session. Its summary, with a record on each line: \`${paste`ccsleuth session ${typed}`}\``,
    );
  }
  throw new Failure(
    `No call or prompt has an id that starts with "${typed}". Give one, or a record such as 039a2851:14.\n` +
      '`ccsleuth session`, `search` and `blame` print records.',
  );
}

/** For commands that work on calls alone. */
export async function findCall(archive: Archive, typed: string, cwd: string) {
  const record = await findRecord(archive, typed, cwd);
  if (record.type !== 'call' || record.id === null) throw new Failure(`"${typed}" is not a tool call.`);
  return { call_id: record.id, session_id: record.session_id };
}

function recordWithId(archive: Archive, typed: string): StoredRecord | undefined {
  if (typed === '') return undefined;
  const all = archive.query<StoredRecord & { ts: string }>('records-by-id', { id: typed });
  // The user's own `!` command is a call and a prompt with one id. The call comes first, and says more.
  const ids = new Set(all.map((record) => record.id));
  if (ids.has(typed) || ids.size <= 1) return all.find((record) => record.id === typed) ?? all[0];
  const candidates = all.map(({ id, type, ts }) => `${id}  ${type}, ${archive.localDay(ts)}`);
  throw new Failure(`"${typed}" is the start of ${ids.size} ids:${listing(candidates)}`);
}

/** The transcripts that a path, the end of one, or the start of a file's name can mean. */
function filesCalled(archive: Archive, name: string, cwd: string): string[] {
  const withSlashes = (path: string) => path.replaceAll('\\', '/');
  const wanted = withSlashes(name);
  const readings = [
    (path: string) => path === withSlashes(resolve(cwd, name)),
    (path: string) => path.endsWith(`/${wanted}`),
    (path: string) => path.slice(path.lastIndexOf('/') + 1).startsWith(wanted),
  ];
  const paths = transcriptFiles(archive.db);
  for (const fits of readings) {
    const files = paths.filter((path) => fits(withSlashes(path)));
    if (files.length > 0) return files;
  }
  throw new Failure(`No transcript that was read is called "${name}". To read one from elsewhere, add --dir FILE.`);
}

async function recordOnLine(archive: Archive, files: string[], line: number): Promise<StoredRecord | OtherLine> {
  // Reports print only the start of a name. Of several files that fit, the one with a stored record there is meant.
  const storedIn = (places: SessionInFile[]) =>
    places.flatMap((place) => archive.query<StoredRecord>('records-at', { ...place, line }).slice(0, 1));
  let found: (StoredRecord | OtherLine)[] = storedIn(sessionsNamedBy(archive.db, files));
  // A transcript may have been renamed, and a fork's holds records of its parent.
  if (found.length === 0) found = storedIn(sessionsIn(archive.db, files));
  if (found.length === 0 && files.length === 1) found = [await unstoredLine(archive, files[0] as string, line)];
  const [only, ...others] = found;
  if (only && others.length === 0) return only;
  const candidates = (only ? found.map((record) => record.source_file) : files).map((file) => `${file}:${line}`);
  throw new Failure(`That fits ${candidates.length} transcripts. Give one of these:${listing(candidates)}`);
}

async function unstoredLine(archive: Archive, file: string, line: number): Promise<StoredRecord | OtherLine> {
  const passages: Passage[] = [];
  let lastLine = 0;
  const keep = (passage: Passage) => {
    lastLine = passage.line;
    if (passage.line === line) passages.push(passage);
  };
  const wasRead = await readProse(archive.kept, file, keep, () => lastLine > line);

  // A result leads to its call, and a fork's copy of a record to the original.
  for (const id of passages.map((passage) => passage.callId ?? passage.uuid)) {
    const stored = archive.query<StoredRecord>('records-by-id', { id }).find((record) => record.id === id);
    if (stored) return stored;
  }
  const problem = archive
    .query<{ source_file: string; source_line: number | null; problem: string }>('problems')
    .find(({ source_file, source_line }) => source_file === file && source_line === line)?.problem;
  if (passages.length > 0 || problem !== undefined) {
    return { type: 'line', source_file: file, source_line: line, passages, problem: problem ?? null };
  }
  throw new Failure(
    wasRead
      ? `${file} has no record on line ${line}.`
      : `${file} is gone or cannot be read, and the archive holds no call, prompt or event from its line ${line}.`,
  );
}
