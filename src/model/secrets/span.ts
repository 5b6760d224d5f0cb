/** Part of a text: from `start` up to, but not including, `end`. */
export interface TextSpan {
  start: number;
  end: number;
}

/** A value, with the name that it was given to where the finder knows that. */
export interface NamedSpan extends TextSpan {
  name?: string;
}

/** In order, with those that touch joined and the empty ones dropped. */
export function merged(spans: TextSpan[]): TextSpan[] {
  const result: TextSpan[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = result.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else if (end > start) result.push({ start, end });
  }
  return result;
}

/** Every match of a global pattern. Where the pattern ends in a group named `secret`, only that part. */
export function spansOf(text: string, pattern: RegExp): TextSpan[] {
  const spans: TextSpan[] = [];
  for (const match of matchesOf(text, pattern)) {
    const end = match.index + match[0].length;
    spans.push({ start: end - (match.groups?.secret ?? match[0]).length, end });
  }
  return spans;
}

/** Like `matchAll`, which copies its pattern at every call: on short texts that costs more than the search. */
export function matchesOf(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) matches.push(match);
  return matches;
}

/** What a sticky pattern matches at `position`, if anything. */
export function matchAt(pattern: RegExp, text: string, position: number): string | undefined {
  pattern.lastIndex = position;
  return pattern.exec(text)?.[0];
}
