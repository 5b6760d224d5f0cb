// The files that ccsleuth itself wrote back. Without this, the snapshot after a repair would show an edit by hand.
import type { Activity, Does, Testimony } from '../../history/types.js';
import type { RecordedRepair } from '../../sources/recorder/entries.js';

export function fromRepairs(repairs: RecordedRepair[], session: string): Testimony {
  const activities = repairs.map(
    ({ id, rewindId, since, startedAt, timestamp }): Activity => ({
      id,
      kind: 'restore',
      actor: 'restore',
      session,
      call: null,
      promptAt: null,
      during: { from: startedAt, to: timestamp },
      writesNothingElse: true,
      repairs: { rewindId, since },
    }),
  );
  const evidence = repairs.flatMap(({ id, files }) =>
    files.map(
      (path): Does => ({
        says: 'does',
        source: 'snapshots',
        record: id,
        by: id,
        claim: {
          path,
          target: 'file',
          folder: path,
          kind: 'tooling',
          method: 'recover',
          action: 'unknown',
          evidence: 'inferred',
          onlyIfSeen: true,
        },
      }),
    ),
  );
  return { activities, evidence };
}
