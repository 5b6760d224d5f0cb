// When files were written, as the file system remembers it and as Claude Code noticed it.
import { indexAt } from '../../collections.js';
import { resolvePath } from '../../model/paths.js';
import type { Project } from '../../sources/project/lookups.js';
import { latestTimeOf, type Write, writesIn } from '../../sources/project/writes.js';
import type { Session } from '../derive/session.js';
import type { Places } from '../replay/scope.js';
import type { Step } from '../rewind/history.js';
import { isBrief, type Span } from './spans.js';

/** The file was written at some time in the span. */
export interface DatedWrite extends Pick<Write, 'path' | 'inGit' | 'digest'>, Span {
  seenBy: Step['seenBy'];
}

/** The last turn's hooks run after its last record. */
export const AFTER_LAST_RECORD_MS = 10_000;
/** A command that names more files is not worth a look at each. */
export const MAX_FILES_LOOKED_AT = 50;
/** File times lag the clock by up to a tick of the kernel. */
const CLOCK_SLACK_MS = 20;

/** Git ignores these, but nothing generates them. */
const PRIVATE_SETTINGS = /\/\.env[^/]*$|\.local\.\w+$/;
const LOG_OR_CACHE = /[./_-](?:logs?|cache|tmp|temp|lock|swp|wal|shm|journal|status)(?:$|[./])/i;

export const isPrivateSettings = (path: string): boolean => PRIVATE_SETTINGS.test(path);

export const isKeptByGit = ({ inGit }: DatedWrite): boolean => inGit !== null && inGit !== 'ignored';

/** An ignored log or cache, which programs write all the time. */
export const isProgramState = ({ inGit, path }: DatedWrite, { project }: Places): boolean =>
  inGit === 'ignored' && LOG_OR_CACHE.test(path.slice(project.length));

export function datedWritesIn(disk: Project, folder: string, span: Span): DatedWrite[] {
  return writesIn(disk, { folder, ...span }).map(({ modified, ...write }) => ({
    ...write,
    since: modified,
    until: latestTimeOf(modified) + CLOCK_SLACK_MS,
    seenBy: null,
  }));
}

/** The writes of the turns that overlap any of the spans. The disk is asked a turn at a time, so that an answer holds as a session grows. */
export function writesDuring({ facts, disk, row }: Session, places: Places, spans: Span[]): DatedWrite[] {
  const found = new Map<string, DatedWrite>();
  const folders = [...new Set([places.project, ...(places.movedTo ?? [])])];
  for (const [index, prompt] of facts.prompts.entries()) {
    const next = facts.prompts[index + 1];
    const until = next ? Date.parse(next.ts) : Date.parse(row.endedAt) + AFTER_LAST_RECORD_MS;
    const turn = { since: Date.parse(prompt.ts), until };
    if (!spans.some((span) => span.since < turn.until && turn.since < span.until)) continue;
    for (const write of folders.flatMap((folder) => datedWritesIn(disk, folder, turn))) {
      found.set(`${write.since} ${write.path}`, write);
    }
  }
  return [...found.values()];
}

/** The files that Claude Code saw change between a response and its next request. */
export function noticedWrites({ facts: { events, responses }, conversation, row }: Session): DatedWrite[] {
  return events.flatMap((event) => {
    const { kind, name, ts, agent } = event;
    if (kind !== 'file-changed' || name === null || agent !== null) return [];
    const prompt = conversation.promptOf(event);
    const response = responses[indexAt(responses, (each) => each.ts, ts) - 1];
    // One that comes with a prompt is about what happened between two turns.
    if (!prompt || !response || response.ts < prompt.ts) return [];
    const span = { since: Date.parse(response.ts), until: Date.parse(ts) };
    if (!isBrief(span)) return [];
    return { path: resolvePath(row.project, name), inGit: null, digest: null, ...span, seenBy: 'client' };
  });
}
