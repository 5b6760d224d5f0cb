// The files that Claude Code saw change. It does not know who changed them, and its silence proves nothing.
import { indexAt } from '../../collections.js';
import type { Written } from '../../history/types.js';
import { resolvePath } from '../../model/paths.js';
import { later, latest } from '../../model/time/bounds.js';
import type { SessionCall } from '../../session/calls/calls.js';
import type { Session } from '../../session/session.js';
import type { ResultDetail } from '../../sources/claude/results.js';

const LISTS_FILES = /"(?:diff|stale)":/;

export function fromNotices(session: Session, calls: SessionCall[]): Written[] {
  const commands = calls.filter(({ call }) => call.command !== null);
  return [...commands.flatMap((each, index) => seenAfter(each, commands[index - 1])), ...toldToModel(session, calls)];
}

/** Claude Code's diff of a command, and its hint about the files that had been read and are now stale. */
function seenAfter({ call, result, at, cwd, effects }: SessionCall, previous: SessionCall | undefined): Written[] {
  if (!result?.detail || !LISTS_FILES.test(result.detail)) return [];
  const { diff, stale = [] }: ResultDetail = JSON.parse(result.detail);
  const folder = result.cwd ? resolvePath(cwd, result.cwd) : cwd;
  const resolved = (paths: string[] = []) => new Set(paths.map((path) => resolvePath(folder, path)));
  const [listed, created, deleted] = [resolved(diff?.changed), resolved(diff?.created), resolved(diff?.deleted)];
  const known = [...listed, ...effects.changes.flatMap(({ path }) => path ?? [])];
  const hinted = hintedFiles(stale, folder, known, previous);
  return [...new Set([...listed, ...hinted])].map((path) => ({
    says: 'written',
    source: 'transcript',
    record: call.callId,
    path,
    action: deleted.has(path) ? 'delete' : 'write',
    during: { from: call.ts, to: at },
    seenAt: at,
    seenWith: call.callId,
    before: created.has(path) ? null : {},
    isDifferent: listed.has(path),
    isAuthorInDoubt: diff?.shared && !hinted.has(path),
  }));
}

/** The hint gives short names, and can come one call late. */
function hintedFiles(names: string[], folder: string, known: string[], previous: SessionCall | undefined): Set<string> {
  const paths = names.map((name) => {
    const path = resolvePath(folder, name);
    return known.includes(path) ? path : (known.find((each) => each.endsWith(`/${name}`)) ?? path);
  });
  const isLate = (path: string) => previous?.effects.changes.some((change) => change.path === path);
  return new Set(paths.filter((path) => known.includes(path) || !isLate(path)));
}

/** Before each request, Claude Code tells the model of the files that have changed since it read them. */
function toldToModel({ facts: { events, responses }, conversation, row }: Session, calls: SessionCall[]): Written[] {
  const notices = events.filter(({ kind, name, agent }) => kind === 'file-changed' && name !== null && agent === null);
  const own = notices.length > 0 ? responses.filter(({ agent }) => agent === null) : [];
  const ownCalls = notices.length > 0 ? calls.filter(({ call }) => call.agent === null) : [];
  return notices.flatMap((notice): Written | [] => {
    const response = own[indexAt(own, ({ ts }) => ts, notice.ts) - 1];
    const prompt = conversation.promptOf(notice);
    if (!prompt || !response) return [];
    // One that comes with a prompt is about the pause before it.
    const isOfPause = response.ts < prompt.ts;
    // Work that was interrupted ends with a call's result, and not with a response.
    const lastCall = ownCalls[indexAt(ownCalls, ({ at }) => at, prompt.ts) - 1];
    const during = isOfPause
      ? { from: later(latest(response.ts, lastCall?.at ?? ''), 1), to: later(prompt.ts, -1) }
      : { from: response.ts, to: notice.ts };
    const path = resolvePath(row.project, notice.name as string);
    return {
      says: 'written',
      source: 'transcript',
      record: prompt.promptId,
      path,
      action: 'write',
      during,
      seenAt: during.to,
    };
  });
}
