// The things that happened to one file, in the form that its timeline reasons about.
import type { Hunk } from '../../sources/claude/recall.js';
import type { Call } from './call.js';
import type { Content, Doubt, Version } from './version.js';

/** Something that is known of a file at one moment. */
export interface Clue {
  /** What the file may have held. */
  offers?(): Version[];
  /** Whether it can have held this. */
  fits?(content: Content): boolean;
  /** The doubts that are ended about content that fits. */
  settles?: readonly Doubt[];
  executable?: boolean;
}

export interface Observation {
  type: 'observation';
  at: string;
  clues: Clue[];
  /** The call that copied the file, if that is how it was seen. */
  call?: Call;
}

/** Gives what the file may have held on the other side of a change; nothing if that cannot be told. */
export type Carry = (content: Content) => Version[];

/** What a record says of a change. */
export interface Knowledge {
  before: Clue[];
  after: Clue[];
  forward?: Carry;
  /** The result does not depend on what the file held, and so confirms nothing about it. */
  replacesAll?: boolean;
  backward?: Carry;
  /** Takes the change out of content that later work has changed too. */
  revert?: Carry;
  /** Claude Code's diff of it. */
  hunks?: Hunk[];
  /** The line ends that `forward` passes on faithfully, so that the result shows what they were before. */
  reveals?: readonly Doubt[];
}

export interface FileChange extends Knowledge {
  type: 'change';
  start: string;
  at: string;
  /** Null for a rewind's restore, and for what git did outside any session. */
  call: Call | null;
  /** It is among the changes to take back. */
  isUndone: boolean;
  /**
   * - `named`: a command or a record says that it changed the file.
   * - `timed`: it may have, and the file was last written while it ran.
   * - `maybe`: nothing says either way.
   */
  sureness: 'named' | 'timed' | 'maybe';
  /** False if it may have changed whether the file is executable. */
  keepsMode: boolean;
  /** An `edit` spells out the words that it writes. A `discard` puts back git's version. */
  manner: 'edit' | 'removal' | 'mode' | 'discard' | 'restore' | 'other';
  /** The file that it moved here. */
  movedFrom?: string;
  /** If it moved the file away: whether that was executable where it arrived. */
  wasExecutableOnArrival?(): boolean | null;
}

export type FileEvent = Observation | FileChange;

export const observation = (at: string, ...clues: Clue[]): Observation => ({ type: 'observation', at, clues });

export const isChange = (event: FileEvent): event is FileChange => event.type === 'change';
