// A subscription's use is limited in windows. Each lasts five hours from the first turn after the last one ended.
import { bisector } from 'd3-array';
import type { Archive } from '../../archive/queries.js';
import { later } from '../../model/time/bounds.js';
import type { Period } from '../../model/time/period.js';
import type { Sums } from '../../stats/sums.js';

export const WINDOW_MS = 5 * 60 * 60 * 1000;

/** Each machine is taken to have a subscription of its own. */
export interface OnMachine {
  machine: string;
  ts: string;
}

/** A row of turn-costs.sql. */
export interface TurnCost extends OnMachine, Sums {
  session_id: string;
  model: string;
}

const byStart = bisector((window: Period) => window.start);

/** Gives the window which was open at that time, if any was. */
export type WindowAt = (moment: OnMachine) => Period | undefined;

/** For times before `until`. */
export const windowFinder = (archive: Archive, until: string): WindowAt =>
  windowsAmong(archive.query<OnMachine>('turn-times', { before: until }));

/** The turns are oldest first. */
export function windowsAmong(turns: OnMachine[]): WindowAt {
  const windows = new Map<string, Period[]>();
  for (const { machine, ts } of turns) {
    const own = windows.get(machine) ?? [];
    windows.set(machine, own);
    if (ts >= (own.at(-1)?.end ?? '')) own.push({ start: ts, end: later(ts, WINDOW_MS) });
  }
  return ({ machine, ts }) => {
    const own = windows.get(machine) ?? [];
    const latest = own[byStart.right(own, ts) - 1];
    return latest && ts < latest.end ? latest : undefined;
  };
}
