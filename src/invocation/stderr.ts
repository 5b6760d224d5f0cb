import type Progress from 'cli-progress';
import type { Listener } from '../archive/ingest/update.js';
import { printable } from '../output/cells.js';
import { maskText } from '../output/secrets.js';

const SHOW_AFTER_MS = 1000;

export function warn(message: string): void {
  process.stderr.write(`${printable(maskText(message))}\n`);
}

/** Shows a bar on a terminal once the work has taken a second. */
export function progressListener(): Listener & { stop(): void } {
  const began = performance.now();
  let bar: Progress.SingleBar | undefined;
  return {
    onWait: () => warn('Waiting for another ccsleuth to finish updating the database.'),
    onProgress(stage, done, total) {
      if (!process.stderr.isTTY || performance.now() - began < SHOW_AFTER_MS) return;
      if (!bar) {
        const { SingleBar } = require('cli-progress') as typeof Progress;
        // With line wrap left alone, Ctrl-C has no terminal state to put back.
        bar = new SingleBar({
          format: '{stage} {bar} {percentage}%',
          barsize: 24,
          clearOnComplete: true,
          linewrap: true,
        });
        bar.start(1, 0, { stage });
      }
      bar.update(done / (total || 1), { stage });
    },
    stop: () => bar?.stop(),
  };
}
