// A command that writes to a link changes the file that the link leads to, as with a CLAUDE.md that leads to AGENTS.md.
import { linkTargetOf } from '../../sources/project/writes.js';
import type { Replayed } from '../replay/calls.js';
import { isFirm, type Step } from '../rewind/history.js';
import { type DatedWrite, isKeptByGit, MAX_FILES_LOOKED_AT } from './dated-writes.js';
import type { Surroundings } from './git-files.js';
import { overlaps, spanOfCall } from './spans.js';

const writesFile = (step: Step): boolean =>
  isFirm(step) && step.target === 'file' && !step.linked && (step.action === 'write' || step.action === 'append');

/** Adds a step for each file that was written while a shell call wrote to a link that leads there. */
export function nameLinkedFiles(undone: Replayed[], writes: DatedWrite[], { disk, folder, maker }: Surroundings): void {
  for (const replayed of undone) {
    const { call, steps } = replayed;
    if (call.command === null || steps.length > MAX_FILES_LOOKED_AT) continue;
    const isNamed = (write: DatedWrite) => steps.some((step) => step.path === write.path);
    const unnamed = writes.filter((write) => overlaps(write, spanOfCall(replayed)) && !isNamed(write));
    if (unnamed.length === 0) continue;
    for (const step of steps.filter(writesFile)) {
      const target = linkTargetOf(disk, step.path as string, folder);
      const write = unnamed.find(({ path }) => path === target);
      if (!write) continue;
      steps.push(maker.onFile(step, write.path, { action: step.action, isKeptByGit: isKeptByGit(write) }));
    }
  }
}
