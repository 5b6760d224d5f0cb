// Most records lose how a file's lines end. Git's version of it, or else files like it, show what is usual.

import { posix } from 'node:path';
import { groupBy } from '../collections.js';
import type { Content } from '../model/content.js';
import { ABSENT, textOf } from '../model/content.js';
import { isWindowsPath } from '../model/paths.js';
import { contentOf } from '../sources/project/disk.js';
import type { ProjectRecords } from './project-records.js';
import type { Doubt } from './text/doubts.js';
import { END_DOUBTS } from './text/doubts.js';
import { hasCrlf, toLf } from './text/lines.js';

const MOST_FILES_COMPARED = 50;

/** Claude Code trims blank lines from the start of an output, and all white space from its end. */
const LOST_IN_OUTPUT = /^[ \t]*\n|\s\n$/;

/** For each doubt about line ends, whether a text is as most are. */
const IS_USUAL: Partial<Record<Doubt, (text: string) => boolean>> = {
  'line-ends': (text) => !hasCrlf(text),
  'last-line': (text) => text === '' || text.endsWith('\n'),
};

export class UsualEnds {
  private readonly byExtension: Map<string, string[]>;
  private readonly samples = new Map<string, string[]>();

  /** `changed` are the files in question, which cannot vouch for each other. */
  constructor(
    private readonly records: ProjectRecords,
    changed: Set<string>,
    private readonly since: string,
  ) {
    const others = records.sources.listedPaths.filter((path) => !changed.has(path));
    this.byExtension = groupBy(others, (path) => posix.extname(path));
  }

  /** Lessens the doubts about line ends if the content is as is usual for the file. */
  weigh(path: string, content: Content, doubts: Doubt[]): Doubt[] {
    const open = doubts.filter((doubt) => END_DOUBTS.includes(doubt));
    const text = content.exists && open.length > 0 ? textOf(content) : '';
    const isUsual = (doubt: Doubt) =>
      text !== null && IS_USUAL[doubt]?.(text) && (this.isUsualInGit(path, doubt) ?? this.isUsualFor(path, doubt));
    if (open.length === 0 || !open.every(isUsual)) return doubts;
    return [...doubts.filter((doubt) => !open.includes(doubt)), 'usual-ends'];
  }

  /** Null if git's version does not tell. */
  private isUsualInGit(path: string, doubt: Doubt): boolean | null {
    const [committed] = this.records.sources.gitOf(path)?.clueAt(path, this.since).suggests?.() ?? [];
    const text = committed?.doubts.length === 0 ? textOf(committed.content) : null;
    if (!text) return null;
    if (doubt === 'last-line') return text.endsWith('\n') && !LOST_IN_OUTPUT.test(toLf(text));
    return text.includes('\n') ? !hasCrlf(text) : null;
  }

  private isUsualFor(path: string, doubt: Doubt): boolean {
    const { disk } = this.records.sources;
    if (!disk) return !isWindowsPath(path);
    const extension = posix.extname(path);
    const alike = extension === '' ? [] : (this.byExtension.get(extension) ?? []).slice(0, MOST_FILES_COMPARED);
    const texts =
      this.samples.get(extension) ?? alike.flatMap((other) => textOf(contentOf(disk.at(other)) ?? ABSENT) || []);
    this.samples.set(extension, texts);
    return texts.length > 0 && texts.every((text) => IS_USUAL[doubt]?.(text));
  }
}
