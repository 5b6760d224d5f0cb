import { formatPatch, OMIT_HEADERS } from 'diff';
import type { Reversal } from './chain.js';

/**
 * A plain unified diff. Git takes its paths from the current folder, whereas with a `diff --git` header it would take
 * them from the top of the repository and silently skip a project that lies below that.
 */
export function patchText(relative: string, reversals: Reversal[]): string {
  // The tab ends a name that holds spaces.
  const name = (side: string) => `${side}/${relative}${relative.includes(' ') ? '\t' : ''}`;
  return reversals
    .filter(({ hunks }) => hunks.length > 0)
    .map(({ hunks, creates, deletes }) => {
      const body = formatPatch(
        { oldFileName: '', newFileName: '', oldHeader: undefined, newHeader: undefined, hunks: structuredClone(hunks) },
        OMIT_HEADERS,
      );
      return `--- ${creates ? '/dev/null' : name('a')}\n+++ ${deletes ? '/dev/null' : name('b')}\n${body}`;
    })
    .join('');
}
