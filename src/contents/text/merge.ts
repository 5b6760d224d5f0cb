import { diff3Merge } from 'node-diff3';
import type { Content } from '../../model/content.js';
import { holding, isSame, textOf } from '../../model/content.js';
import { linesOf } from './lines.js';

/** Merging takes time by the square of the number of lines, so a longer stretch counts as a conflict. */
const MOST_LINES_MERGED = 20_000;

/** Makes the change from `base` to `wanted` in `current`, keeping what else differs. Null if the two conflict. */
export function merge(current: Content, base: Content, wanted: Content): Content | null {
  if (isSame(current, base) || isSame(current, wanted)) return wanted;
  if (isSame(base, wanted)) return current;
  const [currentText, baseText, wantedText] = [textOf(current), textOf(base), textOf(wanted)];
  if (currentText === null || baseText === null || wantedText === null) return null;
  const sides = [linesOf(currentText), linesOf(baseText), linesOf(wantedText)] as const;
  if (sides.some((lines) => lines.length > MOST_LINES_MERGED)) return null;
  const regions = diff3Merge(...sides);
  if (regions.some((region) => region.conflict)) return null;
  return holding(regions.flatMap((region) => region.ok ?? []).join(''));
}
