// `session --transcript`: the session's own records, byte for byte, so that Claude Code can resume it.
import { existsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { ArchivedSession } from '../../archive/lookup.js';
import type { Archive } from '../../archive/queries.js';
import { isOwnHistory } from '../../archive/records.js';
import { transcriptsOf } from '../../archive/search-sources.js';
import { Failure } from '../../failure.js';
import type { Context } from '../../invocation/context.js';
import { warn } from '../../invocation/stderr.js';
import { printableJson } from '../../output/cells.js';
import { paste } from '../../output/paste.js';
import { shortId } from '../../output/words.js';
import { describeReadError } from '../../sources/transcripts/read.js';
import { transcriptBytes } from '../../sources/transcripts/records.js';

const NEWLINE = Buffer.from('\n');

export async function printTranscript(context: Context, archive: Archive, session: ArchivedSession): Promise<void> {
  const { session_id: id } = session;
  const known = transcriptsOf(archive.db, id);
  const path = known.find((each) => archive.kept.locateTranscript(each).length > 0);
  if (path === undefined) {
    throw new Failure(
      `The transcript of ${shortId(id)} is gone, and no copy of it is kept. ` +
        `\`${paste`ccsleuth session ${shortId(id)}`}\` shows what the database holds.`,
    );
  }
  const records = await joined(archive.kept.locateTranscript(path));
  // In a file or a pipe they must stay as they are. On a screen they are only read.
  const isOnScreen = process.stdout.isTTY && context.options.out === undefined;
  context.write(isOnScreen ? printableJson(context.masked(records.toString())) : records);

  const isMissing = !existsSync(path) && context.places.own && isOwnHistory(archive.db, id, context.places.folders);
  if (isMissing) warn(howToResume(session, path));
}

async function joined(files: string[]): Promise<Buffer> {
  const parts: Buffer[] = [];
  for (const file of files.filter((each) => statSync(each).size > 0)) {
    // A part that was cut off in mid-line must not swallow the first record of the next.
    if (parts.length > 0 && parts.at(-1)?.at(-1) !== NEWLINE[0]) parts.push(NEWLINE);
    try {
      parts.push(await buffer(transcriptBytes(file)));
    } catch (error) {
      throw new Failure(`${file} ${describeReadError(error)}`);
    }
  }
  return Buffer.concat(parts);
}

function howToResume({ session_id: id, project }: ArchivedSession, path: string): string {
  const commands = [
    ...(existsSync(dirname(path)) ? [] : [paste`mkdir -p ${dirname(path)}`]),
    paste`ccsleuth session ${id} --transcript --out ${path}`,
    paste`cd ${project}`,
    paste`claude --resume ${id}`,
  ];
  return `Claude Code no longer has this session. To resume it:\n${commands.map((each) => `  ${each}`).join('\n')}`;
}
