// Makes the copy of a file follow its original. That is how a redaction reaches it.
import { existsSync, lstatSync } from 'node:fs';
import { earlierPart, type KeptFiles } from '../../sources/kept/places.js';
import { isTranscript } from '../../sources/transcripts/layout.js';
import { transcriptLines } from '../../sources/transcripts/records.js';
import { move, removeFile } from './copies.js';

const RECORD_ID = /"uuid": ?"([^"]+)"/;

/** Removes the copies that the file at `path` replaces. A transcript that it does not replace is set aside. */
export async function makeWayFor(kept: KeptFiles, path: string): Promise<void> {
  const copy = kept.copyOf(path);
  if (copy === undefined) return;
  if (isTranscript(path)) {
    const parts = kept.earlierPartsOf(path);
    if (!(await areVersionsOfOne(copy, path))) {
      const part = earlierPart(path, parts.length);
      move(copy, copy === kept.plainCopyOf(path) ? kept.plainCopyOf(part) : kept.packedCopyOf(part));
    }
  }
  removeCopies(kept, path);
}

/** A transcript that was written back from the archive holds its earlier parts again. */
export async function dropRestoredParts(kept: KeptFiles, transcript: string): Promise<void> {
  for (const part of kept.earlierPartsOf(transcript).reverse()) {
    if (!(await areVersionsOfOne(kept.copyOf(part) as string, transcript))) return;
    removeCopies(kept, part);
  }
}

function removeCopies(kept: KeptFiles, path: string): void {
  for (const copy of [kept.packedCopyOf(path), kept.plainCopyOf(path)]) if (existsSync(copy)) removeFile(kept, copy);
}

/** Whether `fresh` is `old` after it has grown or been edited: one of them holds the other's first record. */
async function areVersionsOfOne(old: string, fresh: string): Promise<boolean> {
  const [oldFirst, freshFirst] = [await firstRecordId(old), await firstRecordId(fresh)];
  if (oldFirst === undefined || oldFirst === freshFirst) return true;
  return freshFirst !== undefined && ((await holdsRecord(old, freshFirst)) || (await holdsRecord(fresh, oldFirst)));
}

async function firstRecordId(file: string): Promise<string | undefined> {
  for await (const line of transcriptLines(file)) {
    const id = RECORD_ID.exec(line)?.[1];
    if (id) return id;
  }
  return undefined;
}

async function holdsRecord(file: string, id: string): Promise<boolean> {
  for await (const line of transcriptLines(file)) if (RECORD_ID.exec(line)?.[1] === id) return true;
  return false;
}

/** Whether the file at `other` starts with all of the copy's bytes, as it does if the original was only moved there. */
export async function wasMovedTo(copy: string, other: string): Promise<boolean> {
  if (!lstatSync(other, { throwIfNoEntry: false })?.isFile()) return false;
  const theirs = transcriptLines(other);
  try {
    for await (const line of transcriptLines(copy)) if (!(await theirs.next()).value?.startsWith(line)) return false;
    return true;
  } finally {
    await theirs.return(undefined);
  }
}
