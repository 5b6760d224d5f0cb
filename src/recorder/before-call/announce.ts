// Puts what a call is about to do into the journal's words. Of the command's text only paths and programs' names stay.
import type { Effects, FileEffect } from '../../effects/trace/effects.js';
import type { AnnouncedCall, AnnouncedChange } from '../../sources/recorder/entries.js';
import type { CallTarget } from './targets.js';

/** A loop can name any number of files, and the journal is read whole at each rewind. */
const MOST_CHANGES = 500;

type Reading = Pick<AnnouncedCall, 'changes' | 'behindLinks' | 'isTrusted' | 'stagesWork' | 'mentionsHome' | 'gitActs'>;

export function readingOf(effects: Effects, targets: CallTarget[], folder: string): Reading {
  const changes = effects.changes.slice(0, MOST_CHANGES).map(withoutText);
  if (effects.changes.length > MOST_CHANGES) changes.push(unknownChangeIn(folder));
  const gitActs = effects.gitActs.map(({ act, folder, revision, evidence }) => ({ act, folder, revision, evidence }));
  const behindLinks = targets
    .filter(({ path, named, effect }) => named === effect.path && path !== named)
    .map(({ path, effect }) => ({ ...withoutText(effect), path }));
  return {
    changes,
    behindLinks: behindLinks.length > 0 ? behindLinks : undefined,
    isTrusted: effects.assumptions.length > 0 || undefined,
    stagesWork: effects.stagesWork || undefined,
    mentionsHome: effects.mentionsHome || undefined,
    gitActs: gitActs.length > 0 ? gitActs : undefined,
  };
}

function withoutText(effect: FileEffect): AnnouncedChange {
  const { text, appended, isLiteral, inPlace, fromDisk, isUnconditional, ...change } = effect;
  // The script was read a moment before it runs, so it is as sure as if the command had spelled it out.
  if (isUnconditional) change.evidence = 'inferred';
  if (fromDisk && change.kind === 'edit') change.kind = 'tooling';
  return change;
}

const unknownChangeIn = (folder: string): AnnouncedChange => ({
  path: null,
  target: 'unknown',
  folder,
  kind: 'opaque',
  method: 'unknown',
  action: 'unknown',
  evidence: 'possible',
});
