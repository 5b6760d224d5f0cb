// What is to be taken back: what a rewind left, all since a prompt, some calls, or a file's changes since a time.

import type { Undoing } from '../contents/recorded.js';
import { isWorkOf } from '../history/activities.js';
import { isSeen, isSurelyBy, mayFollow } from '../history/changes.js';
import type { History } from '../history/history.js';
import type { Activity, Change, Span } from '../history/types.js';
import type { FileResult } from '../rewinds/file-result.js';
import type { Restore, Rewind } from '../rewinds/restore.js';
import { asItHappened, undoneBy } from '../rewinds/restore.js';
import { judge } from '../rewinds/verdict.js';

export interface Incident {
  since: string;
  /** Whether the work of the activity is taken back, as far as it lies in the incident's time. */
  covers(activity: Activity): boolean;
  includes(change: Change): boolean;
  /** The rewind, with what its verdict says of each file. */
  rewind?: { restore: Restore; files: FileResult[] };
  /** The rewind that is itself taken back. */
  undoneRewind?: string;
  /** Only this file, or the files in this folder. */
  within?: string;
  /** The user named the calls or the file, so build output and scratch files count too. */
  isSpecific?: boolean;
  /** The files go back to how they were at `since`, whoever changed them. */
  isToMoment?: boolean;
}

/** The work on the prompts in a stretch of time, with what they left running and what earlier jobs did meanwhile. */
export function promptsIncident(session: string, { from, to }: Span, withRestores = true): Incident {
  const isInside = (at: string | null) => at !== null && from <= at && at < to;
  const isOwn = (by: Activity) => isWorkOf(session, from, by) && (withRestores || by.kind !== 'restore');
  const isUnattended = (by: Activity) => by.kind === 'job' || by.actor === 'subagent';
  return {
    since: from,
    covers: (by) => isOwn(by) && ((by.during.to >= from && by.during.from < to) || isInside(by.promptAt)),
    includes: ({ by, at }) => by !== null && isOwn(by) && (isInside(at) || (isUnattended(by) && isInside(by.promptAt))),
  };
}

export function rewindIncident(history: History, restore: Restore, earlier: Rewind[]): Incident {
  const { files } = judge(history, asItHappened(restore), earlier);
  const prompts = promptsIncident(restore.session, undoneBy(restore));
  // What may be the session's work, or someone else's, is offered.
  const offered = new Set(
    files
      .filter(({ outcome, reason }) => outcome === 'maybe-left-behind' && reason !== 'earlier-prompt')
      .map(({ change }) => change),
  );
  const isOffered = (change: Change) => offered.has(change) && isSeen(change) && change.at >= prompts.since;
  return {
    ...prompts,
    includes: (change) => prompts.includes(change) || isOffered(change),
    rewind: { restore, files },
  };
}

/** Takes back the rewind's own restore, and what ccsleuth restored for it. */
export function restoreIncident({ id, during }: Restore): Incident {
  const covers = (by: Activity) => by.id === id || by.repairs?.rewindId === id;
  const includes = ({ by }: Change) => by !== null && covers(by);
  return { since: during.from, covers, includes, undoneRewind: id, isSpecific: true };
}

export function callsIncident(callIds: Set<string | null>, since: string): Incident {
  const covers = ({ call }: Activity) => callIds.has(call);
  return { since, covers, includes: ({ by }) => by !== null && covers(by), isSpecific: true };
}

export function momentIncident(path: string, at: string): Incident {
  return {
    since: at,
    covers: ({ during }) => during.to > at,
    includes: (change) => mayFollow(change, at),
    within: path,
    isSpecific: true,
    isToMoment: true,
  };
}

/** Which of one file's changes the incident takes back. */
export function undoingOf(incident: Incident, history: History, path: string): Undoing {
  // What an earlier restore wiped out is gone with it, whoever's work that was.
  const wiped = new Set<Change>();
  const changes = history.changesTo(path).filter(({ at }) => at >= incident.since);
  for (const [end, change] of changes.entries()) {
    if (change.by?.kind !== 'restore' || change.by.id === incident.rewind?.restore.id || !incident.includes(change))
      continue;
    const start = changes.findIndex(({ before }) => history.isSame(before, change.after));
    for (const each of start < 0 ? [] : changes.slice(start, end)) wiped.add(each);
  }
  return {
    includes: (change) => wiped.has(change) || incident.includes(change),
    isInDoubt: (change) => !wiped.has(change) && isSeen(change) && !isSurelyBy(change, incident.covers),
  };
}
