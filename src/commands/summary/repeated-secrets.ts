// Masking knows a secret by its shape or by the words around it. Once a session has seen one, Claude may repeat it with
// neither, as in "I logged in as ann / Tr0ub4dor". No value is stored, so they are read again from the transcript.
import { type Archive, NO_FILTER } from '../../archive/queries.js';
import { groupBy } from '../../collections.js';
import type { Context } from '../../invocation/context.js';
import { valuesIn } from '../../model/secrets/exposed.js';
import { hideValues } from '../../output/secrets.js';
import { readProse } from '../../sources/transcripts/prose.js';

interface Sighting {
  variant: string;
  source_file: string;
  source_line: number;
}

async function secretValuesOf(archive: Archive, session: string): Promise<string[]> {
  const sightings = archive
    .query<Sighting>('summary-secrets', { ...NO_FILTER, session })
    .filter(({ variant }) => variant !== 'file-used');
  const values = new Set<string>();
  for (const [transcript, seen] of groupBy(sightings, ({ source_file }) => source_file)) {
    const lines = new Set(seen.map(({ source_line }) => source_line));
    // A sighting leads to a prompt or a call, and what the call printed comes later.
    const calls = new Set<string | null>();
    await readProse(archive.kept, transcript, ({ text, callId, line }) => {
      if (lines.has(line) && callId !== null) calls.add(callId);
      if (lines.has(line) || calls.has(callId)) for (const value of valuesIn(text)) values.add(value);
    });
  }
  return [...values];
}

/** A report on one session, with the secrets that it lists hidden wherever else they stand. */
export async function withoutRepeatedSecrets<Report>(
  context: Context,
  archive: Archive,
  session: string,
  report: Report,
): Promise<Report> {
  return context.options.showSecrets ? report : hideValues(report, await secretValuesOf(archive, session));
}
