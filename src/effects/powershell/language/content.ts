// Reading and writing the text of files, for cmdlets, redirections and .NET alike.
import { dropReads, narrow, type Range, readFile, show } from '../../shell/reads.js';
import type { Stream } from '../../shell/state.js';
import { UNKNOWN } from '../../trace/text.js';
import type { Runspace } from './runspace.js';
import { asLines, is, type PsValue } from './values.js';

type Content = Extract<PsValue, { type: 'content' }>;

const streamIn = ({ reads }: Content): Stream => ({ text: UNKNOWN, reads });

export function readContent(ps: Runspace, path: string, method: string, isRaw: boolean): Content {
  return { type: 'content', reads: show(ps.trace, readFile(ps.shell, path), method).reads, isRaw };
}

/** Some of the lines, which makes the read a partial one. Null is for lines that are not known. */
export function sliceOf(ps: Runspace, content: Content, method: string, range: Range | null): Content {
  if (content.isRaw) return content;
  return { ...content, reads: narrow(ps.trace, streamIn(content), method, [range]).reads };
}

/** Lines that go into a file are not shown to the model, so they do not count as read. */
export function hide(ps: Runspace, objects: PsValue[]): void {
  for (const object of objects) if (is('content', object)) dropReads(ps.trace, streamIn(object));
}

export function writeContent(ps: Runspace, word: string, objects: PsValue[], method: string, appends: boolean): void {
  const path = ps.shell.resolve(word);
  const text = (appends ? ps.trace.files.contentOf(path) : '') + asLines(objects);
  ps.trace.budget.spend(text.length);
  ps.trace.add(path, { kind: 'edit', method, action: appends ? 'append' : 'write', creates: true, text });
}
