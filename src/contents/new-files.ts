// Whether a file was there before the first call that wrote it. Taking back its making removes it, so this needs signs.

import { posix } from 'node:path';
import { groupBy } from '../collections.js';
import { isKnown } from '../effects/trace/text.js';
import { groundsOf } from '../history/grounds.js';
import type { Content } from '../model/content.js';
import { textOf } from '../model/content.js';
import type { CallEffects } from '../session/calls/call-effects.js';
import type { RecalledCall } from '../session/calls/recalled-call.js';
import { contentOf } from '../sources/project/disk.js';
import type { ProjectRecords } from './project-records.js';
import { timingOf } from './records/timing.js';
import type { Step } from './solver/events.js';
import { linesOf } from './text/lines.js';

type Newness = 'presumed-new' | 'looks-new' | 'was-there';

const LISTING_PROGRAMS = ['ls', 'find', 'tree', 'grep', 'rg', 'wc', 'du', 'stat', 'git status', 'get-childitem'];
const IN_PLACE_METHODS = ['redirect', 'heredoc', 'tee', 'touch'];
/** With more files gone than this, they are not compared, and any of them may be the one. */
const MOST_FILES_COMPARED = 50;

/** Whether its output names files that exist. */
export const namesFiles = ({ programs }: CallEffects): boolean =>
  programs.some(({ name }) => LISTING_PROGRAMS.includes(name.toLowerCase()));

const wordsOf = (text: string) => text.split(/[\s/:"']+/);
const lastWordOf = (path: string) => wordsOf(path).at(-1) as string;

export class NewFiles {
  private readonly listings: { call: RecalledCall; words: Set<string> }[];
  private readonly namesakes: Map<string, string[]>;
  private goneByExtension: Map<string, string[]> | undefined;
  private readonly listingsOfFolder = new Map<string, NewFiles['listings']>();

  constructor(private readonly records: ProjectRecords) {
    const { calls } = records.sources;
    this.listings = calls.flatMap((call) => {
      const output = namesFiles(call.effects) && call.record?.output;
      // A name in "ls: cannot access" is of a file that is not there.
      return output ? { call, words: new Set(wordsOf(output.replace(/^.*No such file.*$/gm, ''))) } : [];
    });
    this.namesakes = groupBy(records.knownPaths, lastWordOf);
  }

  judge(path: string, step: Step): Newness {
    if (this.mayHaveBeenRenamed(path, step)) return 'was-there';
    const byAge = this.judgeByAge(path, step);
    if (byAge) return byAge;

    const isUnique = (this.namesakes.get(lastWordOf(path)) ?? []).every((other) => other === path);
    const earlier = this.listings.filter((listing) => listing.call.end <= step.start);
    if (isUnique && earlier.some(({ words }) => words.has(lastWordOf(path)))) return 'was-there';

    const standings = this.records.shownByGit.statuses
      .filter(({ at }) => at <= step.start)
      .map(({ status }) => status.of(path));
    if (standings.includes('untracked') || standings.includes('changed')) return 'was-there';
    const git = this.records.sources.gitOf(path);
    const gitWouldHaveIt =
      git?.wouldList(path) && standings.includes('clean') && !standings.includes('in-untracked-folder');
    return gitWouldHaveIt || this.wasMissingFromListing(path, step) ? 'presumed-new' : 'looks-new';
  }

  /** A file keeps its time when it is renamed. So one that only its time ties to a script may be an old one with a new name. */
  private mayHaveBeenRenamed(path: string, { change, start, at }: Step): boolean {
    const { knownPaths, unnamed, sources } = this.records;
    const [folder, now] = [sources.disk?.at(posix.dirname(path)), sources.disk && contentOf(sources.disk.at(path))];
    // A rename writes the folder that the file arrives in.
    const isFolderNewer = folder?.kind === 'folder' && timingOf(folder.writtenAt, start, at) === 'later';
    if (!change || groundsOf(change).join() !== 'file-time' || !isFolderNewer || !now) return false;
    if (unnamed.some((other) => other.at > at && other.kind === 'file-op')) return true;
    this.goneByExtension ??= groupBy(
      [...knownPaths].filter((known) => sources.disk?.at(known).kind === 'absent'),
      posix.extname,
    );
    const gone = this.goneByExtension.get(posix.extname(path)) ?? [];
    const versionsOf = (other: string) => sources.gitOf(other)?.clueAt(other, start).suggests?.() ?? [];
    return gone.length > MOST_FILES_COMPARED || gone.flatMap(versionsOf).some(({ content }) => isSimilar(content, now));
  }

  /** By the time at which the file was made, where the file system keeps that. */
  private judgeByAge(path: string, step: Step): Newness | null {
    const now = this.records.sources.disk?.at(path);
    const changes = step.call?.changesTo(path) ?? [];
    // A file that was moved here has the age of its source.
    if (now?.kind !== 'file' || now.madeAt === 0 || changes.some((change) => change.movedFrom !== undefined))
      return null;
    const timing = timingOf(now.madeAt, step.start, step.at);
    // Many programs replace a file by a new one, but a redirection writes into the one that is there.
    const writesInPlace = changes.length > 0 && changes.every(({ method }) => IN_PLACE_METHODS.includes(method));
    if (timing === 'earlier') return 'was-there';
    return timing === 'during' && writesInPlace ? 'presumed-new' : null;
  }

  /** Whether an earlier `ls` showed the file's folder without it, or the folder's own folder without that. */
  private wasMissingFromListing(path: string, step: Step): boolean {
    const folder = posix.dirname(path);
    const name = posix.basename(path);
    const isMissing = this.listingsOf(folder).some(
      (listing) =>
        listing.call.end <= step.start &&
        !listing.words.has(lastWordOf(name)) &&
        (!name.startsWith('.') ||
          listing.call.ran('ls').some(({ args }) => args.some((word) => /^-\w*[aA]/.test(word)))),
    );
    const isInside = folder.length > this.records.sources.project.length;
    return isMissing || (isInside && this.wasMissingFromListing(folder, step));
  }

  /** An output lists a folder if it names all that the folder has held unchanged since, and that is something. */
  private listingsOf(folder: string): NewFiles['listings'] {
    const known = this.listingsOfFolder.get(folder);
    if (known) return known;
    const { disk } = this.records.sources;
    const entries = (disk?.namesIn(folder) ?? [])
      .filter((name) => !name.startsWith('.'))
      .map((name) => ({ name, entry: disk?.at(posix.join(folder, name)) }));
    const listings = this.listings.filter(({ call, words }) => {
      const older = entries.filter(
        ({ entry }) => entry && 'writtenAt' in entry && entry.writtenAt < Date.parse(call.start),
      );
      const isListing = call.ran('ls').some(({ args }) => args.every(isKnown));
      return isListing && older.length > 0 && older.every(({ name }) => words.has(lastWordOf(name)));
    });
    this.listingsOfFolder.set(folder, listings);
    return listings;
  }
}

/** They share half of their lines, which is also git's test for a rename. */
function isSimilar(old: Content, fresh: Content): boolean {
  const [oldLines, freshLines] = [new Set(linesOf(textOf(old) ?? '')), new Set(linesOf(textOf(fresh) ?? ''))];
  const shared = [...freshLines].filter((line) => oldLines.has(line)).length;
  return shared > 0 && shared * 2 >= Math.max(oldLines.size, freshLines.size);
}
