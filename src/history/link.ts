// Carries out all work in order of time, and so gives each change the state before it and the state after it.
import { compareText } from '../collections.js';
import { counterpartOf } from '../model/pattern.js';
import { type Assumed, assumptionsOf } from './assumptions.js';
import { reachesAllFiles } from './attribute.js';
import { changeOf, type Draft, scopeOfClaim } from './changes.js';
import type { Move, Sighting, Work } from './find.js';
import type { Ledger } from './ledger.js';
import type { Claim, Held } from './types.js';

/** Fills the ledger. Returns what it had to assume. */
export function link(ledger: Ledger, work: Work[], held: Held[]): Assumed[] {
  const timeOf = (each: Work | Held) => ('says' in each ? each.during.to : each.at);
  const assumed: Assumed[] = [];
  // The sort is stable, so a record that has the same time as a change shows its result.
  for (const each of [...work, ...held].sort((a, b) => compareText(timeOf(a), timeOf(b)))) {
    if ('says' in each) showHeld(ledger, each);
    else new WorkInProgress(ledger, each).carryOut(assumed);
  }
  return assumed;
}

function showHeld(ledger: Ledger, held: Held): void {
  for (const [path, names] of held.files) {
    // That a file was there, as a read shows it, matters only before anything else is known of it.
    if (names && Object.keys(names).length === 0) ledger.tree.present(path);
    else ledger.show(path, names, held, held.during.from);
    if (held.areUncommitted) ledger.tree.noteUncommitted(path);
  }
}

class WorkInProgress {
  /** By path, and for unknown files by scope. */
  private readonly drafts = new Map<string, Draft>();
  private readonly sightings = new Map<string, Sighting>();

  constructor(
    private readonly ledger: Ledger,
    private readonly work: Work,
  ) {}

  carryOut(assumed: Assumed[]): void {
    const { ledger, work } = this;
    for (const sighting of work.sightings) this.begin(sighting);
    for (const move of work.moves) {
      // The order of staging and discarding within a call is not known, so neither is git's version.
      if (work.by?.stagesWork) ledger.tree.forgetGitVersions();
      this.makeMove(move);
    }
    if (work.by?.stagesWork) ledger.tree.forgetGitVersions();

    for (const [key, draft] of this.drafts) {
      draft.sighting = this.sightings.get(key);
      if (draft.sighting) this.end(draft, draft.sighting);
      const change = changeOf(draft, work, ledger.folders);
      assumed.push(...assumptionsOf(change, draft, ledger.tree));
      // A call that puts a file back as it found it has not changed it. A lone claim is still listed, as what was meant.
      const isLoneClaim = draft.claims.length === 1 && work.by !== null && work.by.kind !== 'restore';
      if (isLoneClaim || !this.endsAsItBegan(draft)) ledger.add(change);
    }
  }

  private begin(sighting: Sighting): void {
    const { path, written } = sighting;
    const shown = written.find(({ before }) => before !== undefined);
    if (shown) this.ledger.show(path, shown.before ?? null, shown, this.work.at);
    // A file that is found missing may have gone with an earlier call.
    if (written[0].action !== 'delete' || this.ledger.tree.present(path).state) this.sightings.set(path, sighting);
  }

  private makeMove({ claim, does, stands, seenFiles }: Move): void {
    const { tree } = this.ledger;
    const reached = stands ? this.filesReachedBy(claim) : [];
    // With the session's own files accounted for, it is not known that the pattern matched any other.
    const isExplained =
      reached.length > 0 && (claim.git !== undefined || reached.every((path) => tree.get(path)?.wasNew));
    if (reached.length + seenFiles.length > 0) {
      for (const path of new Set([...seenFiles.filter((each) => this.sightings.has(each)), ...reached]))
        this.follow(claimOnFile(claim, path), does);
    }
    if (stands) this.follow(claim, does).isExplained = isExplained && !claim.movedTo;
  }

  private filesReachedBy(claim: Claim): string[] {
    const { tree } = this.ledger;
    const { path, git, movedFrom, target, evidence } = claim;
    if (path === null || evidence === 'possible') return [];
    if (git) return target === 'pattern' ? tree.changedByGit(path, git) : [];
    if (!reachesAllFiles(claim)) return [];
    if (!movedFrom) return tree.presentUnder(path);
    return tree.presentUnder(movedFrom).flatMap((source) => counterpartOf(source, movedFrom, path) ?? []);
  }

  private follow(claim: Claim, does: Move['does']): Draft {
    const { ledger } = this;
    const { tree } = ledger;
    const { path } = claim;
    // A glob that git acts on is followed as if it were one file, so that a stash and its pop cancel out.
    const isFollowed = path !== null && (claim.target === 'file' || claim.git !== undefined);
    if (isFollowed && does && claim.before !== undefined) ledger.show(path, claim.before, does, this.work.at);
    const before = isFollowed
      ? tree.carryOut(path, claim, (at) => ledger.stateAt(path, at) ?? null)
      : tree.freshState();
    if (isFollowed && claim.after) ledger.showResult(path, claim.after);
    if (!isFollowed) tree.noteGlob(claim);

    const key = path ?? scopeOfClaim(claim, ledger.folders);
    const draft = this.drafts.get(key) ?? { before, after: null, claims: [], because: [] };
    this.drafts.set(key, draft);
    draft.after = isFollowed ? tree.present(path).state : tree.freshState();
    draft.claims.push(claim);
    if (does) draft.because.push(does);
    return draft;
  }

  /** What was seen of the result overrules what the claims would give. */
  private end(draft: Draft, { path, written }: Sighting): void {
    const { tree, identities } = this.ledger;
    const file = tree.present(path);
    const { before } = draft;
    if (written.some(({ action }) => action === 'delete')) {
      file.state = null;
    } else if (written.some(({ isDifferent }) => isDifferent) && before) {
      const other = { content: identities.fresh({ unlike: before.content }), mode: (file.state ?? before).mode };
      if (!file.state || !identities.join(file.state.content, other.content)) file.state = other;
    } else {
      file.state ??= tree.freshState();
    }
    for (const { after } of written) if (after) this.ledger.showResult(path, after);
    draft.after = file.state;
  }

  private endsAsItBegan({ before, after }: Draft): boolean {
    if (!before || !after) return before === after;
    return before.mode === after.mode && this.ledger.identities.isSame(before.content, after.content) === true;
  }
}

/** What a claim on a folder, a glob or unknown files means for one file. */
function claimOnFile(claim: Claim, path: string): Claim {
  if (claim.path === path) return { ...claim, target: 'file' };
  const otherEnd = (there: string | null | undefined) => there && claim.path && counterpartOf(path, claim.path, there);
  const { kind, method, action, evidence, git, executable, folder } = claim;
  const movedFrom = otherEnd(claim.movedFrom);
  const ends = { from: otherEnd(claim.from) || movedFrom || undefined, movedFrom, movedTo: otherEnd(claim.movedTo) };
  return {
    path,
    target: 'file',
    folder,
    kind,
    method,
    action,
    evidence,
    git,
    executable,
    creates: Boolean(movedFrom),
    ...ends,
  };
}
