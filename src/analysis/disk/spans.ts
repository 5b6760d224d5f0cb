// Stretches of time, in milliseconds.
import type { Replayed } from '../replay/calls.js';

export interface Span {
  since: number;
  until: number;
}

/** Over a longer time, a person or another program may as well have written a file. */
const BRIEF_MS = 60_000;

export const spanOf = (since: string, until: string): Span => ({ since: Date.parse(since), until: Date.parse(until) });

export const spanOfCall = ({ call, at }: Replayed): Span => spanOf(call.ts, at);

export const overlaps = (a: Span, b: Span): boolean => a.since <= b.until && b.since <= a.until;

export const isBrief = ({ since, until }: Span): boolean => until - since <= BRIEF_MS;
