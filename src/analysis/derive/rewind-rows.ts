// The rows of a session's rewinds, each with its verdict.
import type { History } from '../../history/history.js';
import type { Investigation } from '../../investigation/investigation.js';
import type { FoundRewind } from '../../investigation/types.js';
import { isRepaired, judgePast, type Remark } from '../../investigation/verdicts.js';
import type { FileResult, Reason } from '../../rewinds/file-result.js';
import { type CodeRestored, undoneBy } from '../../rewinds/restore.js';
import type { Verdict } from '../../rewinds/verdict.js';

interface RewindRow extends Pick<FoundRewind, 'ts' | 'trace' | 'clientVersion'> {
  rewindId: string;
  targetPromptId: string;
  /** When the earliest prompt that fits was sent. */
  earliestTs: string;
  codeRestored: CodeRestored;
  verdict: Verdict;
  reason: Reason | null;
  repaired: number;
  /** The recorder saw all of the undone time. */
  isRecorded: number;
  /** A verdict also depends on other sessions, so it stands only once they have been looked for. */
  isWeighed: number;
  withOthers: number;
}

interface PartOfRewind {
  rewindId: string;
  position: number;
}

export interface RewindRows {
  rewinds: RewindRow[];
  rewindFiles: (Omit<FileResult, 'change'> & PartOfRewind & { callId: string | null })[];
  rewindRemarks: (Remark & PartOfRewind)[];
}

/** `others` is left out until they have been looked for. */
export function rewindRows(investigation: Investigation, history: History, others?: Investigation[]): RewindRows {
  const rows: RewindRows = { rewinds: [], rewindFiles: [], rewindRemarks: [] };
  for (const restore of investigation.restores.filter(({ isInherited }) => !isInherited)) {
    const { id: rewindId, ts, trace, clientVersion, target, earliest, codeRestored, during } = restore;
    const judgement = judgePast(investigation, history, restore);
    const { verdict, reason, files, remarks } = judgement;
    const undone = { from: undoneBy(restore).from, to: during.to };
    rows.rewinds.push({
      ...{ rewindId, ts, trace, clientVersion, codeRestored, verdict, reason },
      targetPromptId: target.promptId,
      earliestTs: earliest.ts,
      repaired: Number(isRepaired(investigation, history, restore, judgement)),
      isRecorded: Number(history.coverage.sawAll(investigation.session.row.project, undone)),
      isWeighed: Number(others !== undefined),
      withOthers: Number(others !== undefined && others.length > 0),
    });
    for (const [position, { change, ...file }] of files.entries())
      rows.rewindFiles.push({ rewindId, position, ...file, callId: change.by?.call ?? null });
    for (const [position, remark] of remarks.entries()) rows.rewindRemarks.push({ rewindId, position, ...remark });
  }
  return rows;
}
