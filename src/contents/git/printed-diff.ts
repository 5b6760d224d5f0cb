// The output of `git diff`. It shows that a file was not git's version, and its ids and hunks often give the bytes.

import { posix } from 'node:path';
import type { ProgramRun } from '../../effects/trace/effects.js';
import { isKnown } from '../../effects/trace/text.js';
import type { Content } from '../../model/content.js';
import { holding, textOf } from '../../model/content.js';
import type { Hunk } from '../../sources/transcripts/recall.js';
import { withEitherLineEnds } from '../records/clues.js';
import { across } from '../records/hunks.js';
import type { Clue } from '../solver/events.js';
import { ALL_DOUBTS } from '../text/doubts.js';
import { hasCrlf, toLf } from '../text/lines.js';
import { blobId } from '../text/patch.js';
import { version } from '../text/version.js';
import { claiming, type GitHistory } from './history.js';
import type { GitLook } from './looks.js';
import { unquoted } from './status.js';

/** One file's part of the output. The ids are the starts of git's names for the content on each side. */
interface Section {
  oldId: string;
  newId: string;
  text: string;
}

/**
 * What a run of `git diff` compares.
 * - `uncommitted`: the files, with the index or HEAD.
 * - `files`: the files, with another commit.
 * - `staged`: the index, with HEAD.
 */
type Comparison = 'uncommitted' | 'files' | 'staged' | 'other';

const NAMES_IN_HEADER = /^("?)(?:\w\/)?(.+)\1 \1(?:\w\/)?\2\1\n/;
const NEW_NAME_OF_RENAMED = /^rename to (.+)$/m;
const IDS = /^index ([0-9a-f]+)\.\.([0-9a-f]+)/m;
const HUNK = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@[^\n]*\n((?:[ +\\-][^\n]*\n?)*)/gm;
/** The options that print a line for each file in place of its hunks. */
const SUMMARY_LINES: [RegExp, RegExp][] = [
  [/^--stat/, /^ ?(\S.*?) +\| +(?:Bin|[1-9])/gm],
  [/^--numstat$/, /^[\d-]+\t[\d-]+\t(.+)$/gm],
  [/^--name-status$/, /^[MDT]\t(.+)$/gm],
  [/^--name-only$/, /^(.+)$/gm],
];
const NO_LOSSES = { carriageReturns: false, lastLineEnd: false };

export class PrintedDiff {
  private readonly sections = new Map<string, Section>();
  private readonly summarised = new Set<string>();
  private readonly comparisons: Comparison[];

  /** `isPath` tells a path among the command's words from a commit. */
  constructor(
    readonly look: GitLook,
    private readonly git: GitHistory,
    isPath: (word: string) => boolean,
  ) {
    this.comparisons = look.runs.map((words) => comparisonOf(words, isPath));
    if (look.call.effects.programs.some(printsOtherDiff)) this.comparisons.push('other');
    const pathOf = (name: string) => posix.join(git.repository.top, unquoted(name));
    for (const text of look.output.split(/^diff --git /m).slice(1)) {
      const [, quote = '', same] = NAMES_IN_HEADER.exec(text) ?? [];
      const name = same === undefined ? NEW_NAME_OF_RENAMED.exec(text)?.[1] : quote + same + quote;
      const [, oldId, newId] = IDS.exec(text) ?? [];
      if (name && oldId && newId) this.sections.set(pathOf(name), { oldId, newId, text });
    }
    if (!this.showsOnly('uncommitted', 'staged')) return;
    for (const [option, line] of SUMMARY_LINES) {
      if (!look.runs.flat().some((word) => option.test(word))) continue;
      for (const [, name = ''] of look.output.matchAll(line)) this.summarised.add(pathOf(name));
    }
  }

  /** Whether a line of --stat or the like names the file. A new mode is enough for that. */
  lists(path: string): boolean {
    return this.summarised.has(path);
  }

  /** What the file's hunks say of it. `at` tells which commit was checked out. */
  cluesTo(path: string, at: string): Clue[] {
    const { git } = this;
    const section = this.sections.get(path);
    if (!section) return [];
    const committed = git.entryAt(path, at)?.id;
    const isCommitted = (id: string) => committed?.startsWith(id) === true;
    const notCommitted = committed && !isCommitted(section.newId) ? [claiming(git.clueAt(path, at), false)] : [];
    const isOfThisFile = this.showsOnly('uncommitted', 'files') && this.look.folder !== null;
    if (isOfThisFile && /[^0]/.test(section.newId)) return [...notCommitted, this.asSectionShows(path, section)];
    // The section may be of other commits, or of another copy of the repository, so it is only a reason for doubt.
    const mayBeUncommitted = this.comparisons.some((each) => each !== 'other') && isCommitted(section.oldId);
    return mayBeUncommitted || !this.comparisons.includes('other') ? notCommitted : [];
  }

  private showsOnly(...wanted: Comparison[]): boolean {
    return this.comparisons.every((each) => wanted.includes(each));
  }

  /** The hunks are tried on each version that git has. Only a result with the right id is offered. */
  private asSectionShows(path: string, { newId, text }: Section): Clue {
    const { git } = this;
    const hasId = (content: Content) => blobId(content, git.repository.hash).startsWith(newId);
    const rebuilt = () => {
      const stored = git.otherVersions(path).flatMap(({ content }) => [content, ...withLf(content)]);
      const hunks = hunksIn(text);
      const patched = stored.flatMap((content) => across(content, hunks, NO_LOSSES, false));
      return [...stored, ...patched.map(({ content }) => content)].filter(hasId).slice(0, 1);
    };
    let found: Content[] | undefined;
    const contents = () => {
      found ??= rebuilt();
      return found;
    };
    const conversion = git.conversionOf(path);
    if (conversion === 'none')
      return {
        suggests: () => contents().map((each) => version(each, 'output')),
        allows: hasId,
        endsDoubts: ALL_DOUBTS,
      };
    // The id is of the content as git would store it, which is not always what the file held.
    const texts = () => (conversion === 'filter' ? [] : contents().flatMap((content) => textOf(content) ?? []));
    return { suggests: () => texts().flatMap((each) => withEitherLineEnds(each, 'output')) };
  }
}

function printsOtherDiff({ name, args }: ProgramRun): boolean {
  if (name === 'git log') return args.some((word) => /^(?:-p|--\S*(?:stat|patch|name))/.test(word));
  return (
    (/^git (?:show|pull|merge|format-patch|stash)$|^gh\b/.test(name) &&
      (name !== 'git stash' || args.includes('show'))) ||
    args.some((word) => /\.(?:patch|diff)$/.test(word))
  );
}

/** Git's versions come in the form that they had on disk, but its diff is of the form that it stores. */
function withLf(content: Content): Content[] {
  const text = textOf(content);
  return text !== null && hasCrlf(text) ? [holding(toLf(text))] : [];
}

function comparisonOf(words: string[], isPath: (word: string) => boolean): Comparison {
  const own = words.includes('--') ? words.slice(0, words.indexOf('--')) : words;
  if (own.some((word) => /^(?:-R|--no-index|--relative.*)$/.test(word))) return 'other';
  const [commit = 'HEAD', second] = own.filter((word) => !/^[-:]|[*?]/.test(word) && !isPath(word));
  if (second !== undefined || /\.\.|!/.test(commit) || !isKnown(commit)) return 'other';
  if (own.includes('--cached') || own.includes('--staged')) return commit === 'HEAD' ? 'staged' : 'other';
  return commit === 'HEAD' ? 'uncommitted' : 'files';
}

function hunksIn(section: string): Hunk[] {
  return [...section.matchAll(HUNK)].map(([, oldStart, oldCount = 1, newStart, newCount = 1, body = '']) => {
    const [oldLines, newLines] = [Number(oldCount), Number(newCount)];
    // What the next command printed may look like more lines. A line of context counts on both sides.
    let left = oldLines + newLines;
    const lines: string[] = [];
    for (const line of body.split('\n')) {
      const isNote = line.startsWith('\\');
      if (line === '' || (left <= 0 && !isNote)) break;
      if (!isNote) left -= line.startsWith(' ') ? 2 : 1;
      lines.push(line);
    }
    return { oldStart: Number(oldStart), oldLines, newStart: Number(newStart), newLines, lines };
  });
}
