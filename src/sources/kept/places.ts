// Where the archive keeps Claude Code's files, so that they outlive its cleanup. Each copy lies under the whole path of
// its original, so the folder needs no index, and can be read without ccsleuth.
import { existsSync, readFileSync } from 'node:fs';
import { join, parse, sep } from 'node:path';
import { gunzipSync } from 'node:zlib';

export const PACKED_ENDING = '.gz';

export class KeptFiles {
  readonly folder: string;
  /** Hard links, or plain copies where the drive allows no link. They stay here for as long as the original exists. */
  readonly plain: string;
  /** Compressed copies of what has gone. */
  readonly packed: string;

  /** `data` is ccsleuth's data folder. */
  constructor(data: string) {
    this.folder = join(data, 'kept');
    this.plain = join(this.folder, 'plain');
    this.packed = join(this.folder, 'packed');
  }

  plainCopyOf = (original: string): string => this.plain + mirrored(original);
  packedCopyOf = (original: string): string => this.packed + mirrored(original) + PACKED_ENDING;

  copyOf(original: string): string | undefined {
    return [this.plainCopyOf(original), this.packedCopyOf(original)].find(existsSync);
  }

  /** The file itself while it exists, and then its copy. */
  locate(original: string): string | undefined {
    return existsSync(original) ? original : this.copyOf(original);
  }

  /** `location` is what `locate` gave. */
  read(location: string): Buffer {
    const bytes = readFileSync(location);
    return location.startsWith(this.packed + sep) ? gunzipSync(bytes) : bytes;
  }

  /**
   * If a transcript is deleted while its session is open, Claude Code starts a new file of the same name. The old one
   * is then kept under a name of its own. These are the names that are in use, oldest first.
   */
  earlierPartsOf(transcript: string): string[] {
    const parts: string[] = [];
    while (this.copyOf(earlierPart(transcript, parts.length))) parts.push(earlierPart(transcript, parts.length));
    return parts;
  }

  /** The files in which a transcript's records can be read now, in order. They may be gzipped. */
  locateTranscript(transcript: string): string[] {
    return [...this.earlierPartsOf(transcript), transcript].flatMap((part) => this.locate(part) ?? []);
  }
}

export const earlierPart = (transcript: string, index: number): string => `${transcript}.earlier${index + 1}`;

/** A root such as `C:\` cannot be the name of a folder as it is. */
function mirrored(original: string): string {
  if (sep === '/') return original;
  const { root } = parse(original);
  return sep + encodeURIComponent(root) + sep + original.slice(root.length);
}

/** The reverse of `mirrored`. */
export function originalAt(mirror: string): string {
  if (sep === '/') return mirror;
  const [, root = '', ...names] = mirror.split(sep);
  return decodeURIComponent(root) + names.join(sep);
}
