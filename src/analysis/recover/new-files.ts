// Whether a file was there before the first call that wrote it. Taking back its making removes it, so this needs signs.
import { posix } from 'node:path';
import { groupBy } from '../../collections.js';
import type { Call } from './call.js';
import { timingOf } from './disk.js';
import type { IncidentRecords } from './incident-records.js';

type Newness = 'presumed-new' | 'looks-new' | 'was-there';

/** Commands whose output names files that exist. */
export const NAMES_FILES = /\b(?:ls|find|tree|grep|rg|wc|du|stat|git status|Get-ChildItem)\b/;
const IN_PLACE_METHODS = ['redirect', 'heredoc', 'tee', 'touch'];
const LISTS_A_FOLDER = /\bls(?: -\w+)*(?: [^\s*?|;&]+)* *(?:$|[;&])/m;
const LISTS_HIDDEN_FILES = /\bls -\w*[aA]/;

const wordsOf = (text: string) => text.split(/[\s/:"']+/);
const lastWordOf = (path: string) => wordsOf(path).at(-1) as string;

export class NewFiles {
  private readonly listings: { call: Call; words: Set<string> }[];
  private readonly namesakes: Map<string, string[]>;
  private readonly listingsOfFolder = new Map<string, NewFiles['listings']>();

  constructor(private readonly records: IncidentRecords) {
    const { calls } = records.sources;
    this.listings = calls.flatMap((call) => {
      const output = NAMES_FILES.test(call.command ?? '') && call.record?.output;
      // A name in "ls: cannot access" is of a file that is not there.
      return output ? { call, words: new Set(wordsOf(output.replace(/^.*No such file.*$/gm, ''))) } : [];
    });
    this.namesakes = groupBy(records.knownPaths, lastWordOf);
  }

  judge(path: string, call: Call): Newness {
    const byAge = this.judgeByAge(path, call);
    if (byAge) return byAge;

    const isUnique = (this.namesakes.get(lastWordOf(path)) ?? []).every((other) => other === path);
    const earlier = this.listings.filter((listing) => listing.call.end <= call.start);
    if (isUnique && earlier.some(({ words }) => words.has(lastWordOf(path)))) return 'was-there';

    const standings = this.records.statuses.filter(({ at }) => at <= call.start).map(({ status }) => status.of(path));
    if (standings.includes('untracked') || standings.includes('changed')) return 'was-there';
    const git = this.records.sources.gitOf(path);
    const gitWouldHaveIt =
      git?.covers(call.start) && !git.isIgnored(path) && !standings.includes('in-untracked-folder');
    return gitWouldHaveIt || this.wasMissingFromListing(path, call) ? 'presumed-new' : 'looks-new';
  }

  /** By the time at which the file was made, where the file system keeps that. */
  private judgeByAge(path: string, call: Call): Newness | null {
    const now = this.records.sources.disk?.at(path);
    const changes = call.changesTo(path);
    // A file that was moved here has the age of its source.
    if (now?.kind !== 'file' || now.madeAt === 0 || changes.some((change) => change.movedFrom !== undefined))
      return null;
    const timing = timingOf(now.madeAt, call.start, call.end);
    // Many programs replace a file by a new one, but a redirection writes into the one that is there.
    const writesInPlace = changes.length > 0 && changes.every(({ method }) => IN_PLACE_METHODS.includes(method));
    if (timing === 'earlier') return 'was-there';
    return timing === 'during' && writesInPlace ? 'presumed-new' : null;
  }

  /** Whether an earlier `ls` showed the file's folder without it, or the folder's own folder without that. */
  private wasMissingFromListing(path: string, call: Call): boolean {
    const folder = posix.dirname(path);
    const name = posix.basename(path);
    const isMissing = this.listingsOf(folder).some(
      (listing) =>
        listing.call.end <= call.start &&
        !listing.words.has(lastWordOf(name)) &&
        (!name.startsWith('.') || LISTS_HIDDEN_FILES.test(listing.call.command ?? '')),
    );
    const isInside = folder.length > this.records.sources.project.length;
    return isMissing || (isInside && this.wasMissingFromListing(folder, call));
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
      const isListing = LISTS_A_FOLDER.test(call.command ?? '');
      return isListing && older.length > 0 && older.every(({ name }) => words.has(lastWordOf(name)));
    });
    this.listingsOfFolder.set(folder, listings);
    return listings;
  }
}
