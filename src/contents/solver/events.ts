// What is known to have happened to one file, in the form that the solver reasons about.

import type { Change } from '../../history/types.js';
import type { Content } from '../../model/content.js';
import type { RecalledCall } from '../../session/calls/recalled-call.js';
import type { Hunk } from '../../sources/transcripts/recall.js';
import type { Doubt } from '../text/doubts.js';
import type { Version } from '../text/version.js';

/** Something that is known of a file at one moment. */
export interface Clue {
  /** What the file may have held. */
  suggests?(): Version[];
  /** Whether it can have held this. */
  allows?(content: Content): boolean;
  /** The doubts that are ended about content that it allows. */
  endsDoubts?: readonly Doubt[];
  executable?: boolean;
}

/** The file was seen, and not changed. */
export interface Look {
  type: 'look';
  at: string;
  clues: Clue[];
  /** The copy that was made of the file, if that is how it was seen. */
  change?: Change;
}

/** From the content on one side of a change, what the other side may be; nothing if that cannot be told. */
export type Rewrite = (content: Content) => Version[];

/** What the records say of a change. */
export interface StepClues {
  before: Clue[];
  after: Clue[];
  forward?: Rewrite;
  /** The result does not depend on what the file held, and so confirms nothing about it. */
  replacesAll?: boolean;
  backward?: Rewrite;
  /** Takes the change out of content that later work has changed too. */
  revert?: Rewrite;
  /** Claude Code's diff of it. */
  hunks?: Hunk[];
  /** The line ends that `forward` passes on faithfully, so that the result shows what they were before. */
  keepsEnds?: readonly Doubt[];
}

/** A change of the history, as it bears on the bytes of one file. */
export interface Step extends StepClues {
  type: 'step';
  start: string;
  at: string;
  /** Null for what git did outside any session. */
  change: Change | null;
  /** The call whose command or record tells of it. */
  call: RecalledCall | null;
  /** False if the file may not have changed at all, as when a glob may have passed it over. */
  isSure: boolean;
  /** False if it may have changed whether the file is executable. */
  keepsMode: boolean;
  /** An `edit` spells out the words that it writes. A `discard` puts back git's version. */
  sort: 'edit' | 'removal' | 'mode' | 'discard' | 'restore' | 'other';
  /** Nothing that the file held is in what it left. */
  ignoresOld?: boolean;
  /** If it moved the file away: whether that was executable where it arrived. */
  wasExecutableOnArrival?(): boolean | null;
}

export type FileEvent = Look | Step;

export const look = (at: string, ...clues: Clue[]): Look => ({ type: 'look', at, clues });

export const isStep = (event: FileEvent): event is Step => event.type === 'step';

/** A look is one moment, and a step is two. */
export interface Moment {
  at: string;
  clues: Clue[];
  /** What lies between it and the next: a step, or a time in which the file may have changed for this reason. */
  next: { step: Step } | { doubt: Doubt | null };
}
