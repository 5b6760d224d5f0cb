// How a session edited and read files: through a shell, or through the file tools.
import { SHELL_TOOLS, USER_SHELL } from '../../sources/claude/tools.js';
import type { Changes } from '../derive/changes.js';
import { minuteOf } from './minute-sums.js';

/** The calls of one minute that edited or read a file. */
export interface HabitRow {
  /** The time of one of them. */
  ts: string;
  byShell: number;
  byTools: number;
}

export function habitRows({ calls, rows }: Changes): HabitRow[] {
  const readers = new Set(rows.reads.map((read) => read.call));
  const minutes = new Map<string, HabitRow>();
  for (const { call, countsAs } of calls) {
    const edited = countsAs === 'bash-edit' || countsAs === 'tool-edit';
    if (call.tool === USER_SHELL || !(edited || readers.has(call.id))) continue;
    const row = minutes.get(minuteOf(call.ts)) ?? { ts: call.ts, byShell: 0, byTools: 0 };
    minutes.set(minuteOf(call.ts), row);
    if (SHELL_TOOLS.has(call.tool)) row.byShell++;
    else row.byTools++;
  }
  return [...minutes.values()];
}
