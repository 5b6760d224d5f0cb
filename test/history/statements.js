// Short ways to state evidence, for tests of the history as a plain function.
import { History } from '../../src/history/history.ts';

export const at = (seconds) => new Date(Date.UTC(2026, 0, 1, 0, 0, seconds)).toISOString();
const span = (from, to) => ({ from: at(from), to: at(to) });
const whole = (name) => name && `/p/${name}`;

/** A call of two seconds. Each claim is a file's name, null for unknown files, or the fields that differ. */
export function call(id, start, claims, more = {}) {
  const does = claims.map((each) => {
    const { name, ...fields } = each?.name ? each : { name: each };
    const usual = name
      ? { target: 'file', kind: 'edit', evidence: 'inferred' }
      : { target: 'unknown', kind: 'opaque', evidence: 'possible' };
    const claim = { path: whole(name), folder: '/p', method: 'sed', action: 'write', ...usual, ...fields };
    return { says: 'does', source: 'transcript', record: id, by: id, claim };
  });
  const during = span(start, start + 2);
  const activity = { id, kind: 'call', actor: 'bash', session: 'own', call: id, promptAt: at(0), during, ...more };
  return { activities: [activity], evidence: does };
}

const stating = (evidence) => ({ activities: [], evidence: [{ record: null, ...evidence }] });

/** A file's time. */
export const written = (name, time, more = {}) =>
  stating({
    says: 'written',
    source: 'disk',
    path: whole(name),
    action: 'write',
    during: span(time, time),
    seenAt: at(time),
    ...more,
  });

export const held = (name, time, bytes) =>
  stating({
    says: 'held',
    source: 'checkpoints',
    during: span(time, time),
    files: new Map([[whole(name), { bytes }]]),
  });

export const sawAll = (from, to, covers = () => true) =>
  stating({ says: 'complete', source: 'snapshots', during: span(from, to), covers });

export const historyOf = (...testimonies) => new History(testimonies, { project: '/p', scratchpads: [] });

/** Backups of the files, each from the time given. */
export const backupsAt = (times) => ({
  tracked: () => Object.keys(times).map(whole),
  hasCheckpoint: () => true,
  backupFor: (_, path) => (path.slice(3) in times ? { at: at(times[path.slice(3)]) } : null),
});
