// Finds the changes in the evidence. Statements that agree in path and author are about one change.
import { compareText, groupBy } from '../collections.js';
import { latest } from '../model/time/bounds.js';
import { type Activities, overlaps } from './activities.js';
import { type Authorship, attribute } from './attribute.js';
import { type Coverage, isReplacedByDiff, remainderOf } from './rule-out.js';
import type { Activity, Claim, Does, Written } from './types.js';

/** A change to one file that sources saw, with its author. */
export interface Sighting extends Authorship {
  path: string;
  written: [Written, ...Written[]];
}

/** One claim as it is carried out: as it was made if it stands, and on each file that it was seen to change. */
export interface Move {
  claim: Claim;
  /** Null for the claim that is made up for a change which nothing explains. */
  does: Does | null;
  stands: boolean;
  seenFiles: string[];
}

/** What one activity, or nobody known, did at one time. */
export interface Work {
  by: Activity | null;
  at: string;
  moves: Move[];
  sightings: Sighting[];
}

export class Finder {
  readonly work: Work[] = [];
  /** The claims that a source which saw everything did not see. */
  readonly ruledOut: Does[] = [];
  private readonly writtenByPath: Map<string | null, Written[]>;
  private readonly claimsOfHooks = new Set<string>();

  constructor(
    private readonly activities: Activities,
    written: Written[],
    private readonly coverage: Coverage,
  ) {
    this.writtenByPath = groupBy(written, ({ path }) => path);
    const byAuthor = groupBy(this.attributed(written), ({ by }) => by);
    for (const sighting of joinedInTime(byAuthor.get(null) ?? [])) this.work.push(workOnOneFile(sighting));
    for (const activity of activities.all) this.addWorkOf(activity, withoutRepeats(byAuthor.get(activity) ?? []));
  }

  private attributed(all: Written[]): Sighting[] {
    const { activities, coverage } = this;
    const edits = all.length === 0 ? [] : activities.all.filter(({ actor }) => actor === 'edit-tool');
    const editedPaths = new Set(edits.flatMap((edit) => activities.claimsOf(edit).map(({ claim }) => claim.path)));
    return all.flatMap((written): Sighting | [] => {
      // A source that saw everything has told of this change too, and more exactly.
      if (written.source !== 'snapshots' && coverage.sawAll(written.path, written.during)) return [];
      const authorship = attribute(written, activities, editedPaths);
      return authorship ? { ...authorship, path: written.path, written: [written] } : [];
    });
  }

  private addWorkOf(by: Activity, seen: Sighting[]): void {
    const claims = this.activities.claimsOf(by);
    if (claims.length + seen.length === 0 && !by.stagesWork) return;
    const sightings = seen.filter((sighting) => !hasTimeOfItsOwn(sighting, by));
    for (const sighting of seen) if (hasTimeOfItsOwn(sighting, by)) this.work.push(workOnOneFile(sighting));

    const at = by.countsAt ?? (by.kind === 'job' ? by.during.from : by.during.to);
    const work: Work = { by, at, moves: movesOf(claims, sightings), sightings };
    const seenByClaim = groupBy(
      seen.flatMap((sighting) => sighting.claims.map((does) => ({ does, sighting }))),
      ({ does }) => does,
    );
    for (const move of work.moves) {
      const { claim, does } = move;
      if (!does || claim.onlyIfSeen) continue;
      const confirming = seenByClaim.get(does)?.map(({ sighting }) => sighting) ?? [];
      const remainder = remainderOf(claim, by, this.coverage, this.writtenByPath.get(claim.path) ?? []);
      if (remainder.is === 'ruled-out' && confirming.length === 0) this.ruledOut.push(does);
      if (remainder.is === 'still-running') work.at = remainder.since;
      const isStanding = remainder.is === 'standing' && !confirming.some((sighting) => speaksFor(sighting, claim));
      move.stands = remainder.is === 'still-running' || (isStanding && !this.isRepeatOfHook(claim, by));
    }
    this.work.push(work);
  }

  /** A rewind undoes whole prompts, so a hook that runs after every call raises the same doubt once as each time. */
  private isRepeatOfHook({ method, path }: Claim, { kind, promptAt }: Activity): boolean {
    if (kind !== 'hook') return false;
    const known = this.claimsOfHooks.size;
    return this.claimsOfHooks.add(`${promptAt} ${method} ${path}`).size === known;
  }
}

/** The changes of a call are in the order of its command, unless a snapshot caught one while it was still running. */
const hasTimeOfItsOwn = ({ written: [first] }: Sighting, { kind, during }: Activity) =>
  kind === 'job' || kind === 'hook' || (first.source === 'snapshots' && first.seenAt < during.to);

/** Of one activity's sightings of a file, each snapshot's is a change of its own. Others all tell of the same one. */
function withoutRepeats(sightings: Sighting[]): Sighting[] {
  if (sightings.length < 2) return sightings;
  return [...groupBy(sightings, ({ path }) => path).values()].flatMap((onFile) => {
    const recorded = onFile.filter(({ written }) => written[0].source === 'snapshots');
    if (recorded.length > 0) return recorded;
    const surest = onFile.find(({ isAuthorInDoubt, rivals }) => !isAuthorInDoubt && rivals.length === 0) ?? onFile[0];
    return { ...(surest as Sighting), written: onFile.flatMap(({ written }) => written) as Sighting['written'] };
  });
}

/** With no author to go by, sightings of a file are of one change if their times overlap. The later start is the nearer. */
function joinedInTime(sightings: Sighting[]): Sighting[] {
  const inOrder = sightings.toSorted((a, b) => compareText(a.written[0].during.from, b.written[0].during.from));
  const joined: Sighting[] = [];
  const lastByPath = new Map<string, Sighting>();
  for (const sighting of inOrder) {
    const [last, [seen]] = [lastByPath.get(sighting.path), sighting.written];
    const isSameChange = ({ source, during }: Written) => source !== seen.source && overlaps(during, seen.during);
    if (last?.written.every(isSameChange)) {
      last.written.unshift(seen);
    } else {
      joined.push(sighting);
      lastByPath.set(sighting.path, sighting);
    }
  }
  return joined;
}

const speaksFor = ({ path, written }: Sighting, claim: Claim) =>
  path === claim.path || written.some((each) => isReplacedByDiff(claim, each));

function movesOf(claims: Does[], sightings: Sighting[]): Move[] {
  const moves = new Map<Does | Sighting, Move>();
  for (const does of claims) moves.set(does, { claim: does.claim, does, stands: false, seenFiles: [] });
  for (const sighting of sightings) {
    const { path, by } = sighting;
    for (const does of sighting.claims) moves.get(does)?.seenFiles.push(path);
    if (sighting.claims.length > 0) continue;
    const method = by?.kind === 'hook' ? 'hook' : 'unknown';
    const claim: Claim = {
      path,
      target: 'file',
      folder: path,
      kind: 'opaque',
      method,
      action: 'write',
      evidence: 'possible',
    };
    moves.set(sighting, { claim, does: null, stands: false, seenFiles: [path] });
  }
  return [...moves.values()];
}

function workOnOneFile(sighting: Sighting): Work {
  const { by, claims, written } = sighting;
  const [{ during, seenAt }] = written;
  const at = by?.kind === 'call' || by?.kind === 'restore' ? seenAt : latest(during.from, by?.during.from ?? '');
  return { by, at, moves: movesOf(claims, [sighting]), sightings: [sighting] };
}
