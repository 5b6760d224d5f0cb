// Most records lose how a file's lines end. Files of the same kind in the project show what is usual there.
import { posix } from 'node:path';
import { groupBy } from '../../collections.js';
import { isWindowsPath } from '../../model/paths.js';
import { contentOf } from './disk.js';
import type { Evidence } from './evidence.js';
import { hasCrlf } from './lines.js';
import { type Content, type Doubt, END_DOUBTS, textOf } from './version.js';

const MOST_FILES_COMPARED = 50;

const isUsual = (text: string) => !hasCrlf(text) && (text === '' || text.endsWith('\n'));

export class UsualEnds {
  private readonly byExtension: Map<string, string[]>;
  private readonly answers = new Map<string, boolean>();

  /** `changed` are the files in question, which cannot vouch for each other. */
  constructor(
    private readonly evidence: Evidence,
    changed: Set<string>,
  ) {
    const others = evidence.sources.listedPaths.filter((path) => !changed.has(path));
    this.byExtension = groupBy(others, (path) => posix.extname(path));
  }

  /** Lessens the doubts about line ends if the content has LF throughout, as all files like it have. */
  weigh(path: string, content: Content, doubts: Doubt[]): Doubt[] {
    if (!doubts.some((doubt) => END_DOUBTS.includes(doubt))) return doubts;
    const text = content.exists ? textOf(content) : '';
    const isPlain = text !== null && (doubts.includes('last-line') ? isUsual(text) : !hasCrlf(text));
    if (!isPlain || !this.isLfUsualFor(path)) return doubts;
    return [...doubts.filter((doubt) => !END_DOUBTS.includes(doubt)), 'usual-ends'];
  }

  private isLfUsualFor(path: string): boolean {
    const { disk } = this.evidence.sources;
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
