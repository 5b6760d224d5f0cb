// A file keeps its time when it is renamed. So one that git lacks, and that was last written while a script ran, may be
// an old file that the script edited and that got its present name later.
import { posix } from 'node:path';
import { groupBy } from '../../collections.js';
import type { Call } from './call.js';
import { contentOf, timingOf } from './disk.js';
import type { IncidentRecords } from './incident-records.js';
import { linesOf } from './lines.js';
import { type Content, textOf } from './version.js';

/** With more files gone than this, they are not compared, and any of them may be the one. */
const MOST_FILES_COMPARED = 50;

export class Renames {
  private goneByExtension: Map<string, string[]> | undefined;

  constructor(private readonly records: IncidentRecords) {}

  /** Whether the file may have had another name while the call ran. */
  mayFollow(call: Call, path: string): boolean {
    const { disk, gitOf } = this.records.sources;
    if (gitOf(path)?.entryBefore(path, call) || this.records.readersOf(path).some(({ end }) => end <= call.start))
      return false;
    const folder = disk?.at(posix.dirname(path));
    // A rename writes the folder that the file arrives in.
    if (folder?.kind !== 'folder' || timingOf(folder.writtenAt, call.start, call.end) !== 'later') return false;
    const now = disk && contentOf(disk.at(path));
    if (!now) return false;
    if (this.hasTransferToUnknownPlaceAfter(call)) return true;

    const gone = this.goneLike(path);
    if (gone.length > MOST_FILES_COMPARED) return true;
    const versions = gone.flatMap((other) => gitOf(other)?.offerAt(other, call.start).offers?.() ?? []);
    return versions.some(({ content }) => isSimilar(content, now));
  }

  private hasTransferToUnknownPlaceAfter({ end }: Call): boolean {
    return this.records.unnamed.some(
      ({ call, step }) => call.end > end && step.kind === 'file-op' && step.action === 'write',
    );
  }

  private goneLike(path: string): string[] {
    const { knownPaths, sources } = this.records;
    const isGone = (known: string) => sources.disk?.at(known).kind === 'absent';
    this.goneByExtension ??= groupBy([...knownPaths].filter(isGone), posix.extname);
    return this.goneByExtension.get(posix.extname(path)) ?? [];
  }
}

/** They share half of their lines, which is also git's test for a rename. */
function isSimilar(old: Content, fresh: Content): boolean {
  const [oldLines, freshLines] = [new Set(linesOf(textOf(old) ?? '')), new Set(linesOf(textOf(fresh) ?? ''))];
  const shared = [...freshLines].filter((line) => oldLines.has(line)).length;
  return shared > 0 && shared * 2 >= Math.max(oldLines.size, freshLines.size);
}
