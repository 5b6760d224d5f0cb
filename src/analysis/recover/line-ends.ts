// Most records lose how a file's lines end. Git's version of it, or else files like it, show what is usual.
import { posix } from 'node:path';
import { groupBy } from '../../collections.js';
import { isWindowsPath } from '../../model/paths.js';
import { contentOf } from './disk.js';
import type { IncidentRecords } from './incident-records.js';
import { hasCrlf } from './lines.js';
import { type Content, type Doubt, END_DOUBTS, textOf } from './version.js';

const MOST_FILES_COMPARED = 50;

/** Claude Code trims blank lines from the start of an output, and all white space from its end. */
const LOST_IN_OUTPUT = /^[ \t]*\n|\s\n$/;

const isUsual = (text: string) => !hasCrlf(text) && (text === '' || text.endsWith('\n'));

export class UsualEnds {
  private readonly byExtension: Map<string, string[]>;
  private readonly answers = new Map<string, boolean>();

  /** `changed` are the files in question, which cannot vouch for each other. */
  constructor(
    private readonly records: IncidentRecords,
    changed: Set<string>,
    private readonly since: string,
  ) {
    const others = records.sources.listedPaths.filter((path) => !changed.has(path));
    this.byExtension = groupBy(others, (path) => posix.extname(path));
  }

  /** Lessens the doubts about line ends if the content has LF throughout, as is usual for the file. */
  weigh(path: string, content: Content, doubts: Doubt[]): Doubt[] {
    if (!doubts.some((doubt) => END_DOUBTS.includes(doubt))) return doubts;
    const text = content.exists ? textOf(content) : '';
    const isPlain = text !== null && (doubts.includes('last-line') ? isUsual(text) : !hasCrlf(text));
    if (!isPlain || !(this.isLfInGit(path, doubts) ?? this.isLfUsualFor(path))) return doubts;
    return [...doubts.filter((doubt) => !END_DOUBTS.includes(doubt)), 'usual-ends'];
  }

  /** Null if git's version does not tell. */
  private isLfInGit(path: string, doubts: Doubt[]): boolean | null {
    const [committed] = this.records.sources.gitOf(path)?.offerAt(path, this.since).offers?.() ?? [];
    const text = committed?.doubts.length === 0 ? textOf(committed.content) : null;
    if (!text) return null;
    if (hasCrlf(text)) return false;
    if (doubts.includes('last-line')) return text.endsWith('\n') && !LOST_IN_OUTPUT.test(text);
    return text.includes('\n') ? true : null;
  }

  private isLfUsualFor(path: string): boolean {
    const { disk } = this.records.sources;
    if (!disk) return !isWindowsPath(path);
    const extension = posix.extname(path);
    if (!this.answers.has(extension)) {
      const alike = extension === '' ? [] : (this.byExtension.get(extension) ?? []).slice(0, MOST_FILES_COMPARED);
      const texts = alike.flatMap((other) => textOf(contentOf(disk.at(other)) ?? { exists: false }) || []);
      this.answers.set(extension, texts.length > 0 && texts.every(isUsual));
    }
    return this.answers.get(extension) as boolean;
  }
}
