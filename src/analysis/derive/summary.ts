// The `sessions` row.
import { folderPath } from '../../model/paths.js';
import { isBefore, isSince } from '../../sources/claude/version.js';
import type { Family } from './family.js';
import type { SessionRow } from './rows.js';
import { marksOf, type SessionFacts } from './session-facts.js';

const TITLE_LENGTH = 120;

/** Null when the session holds no conversation record. */
export function summarise(facts: SessionFacts, family: Family): SessionRow | null {
  const main = facts.contexts.filter((context) => context.agent === '');
  const contexts = main.length > 0 ? main : facts.contexts;
  const [first] = facts.contexts;
  if (!first) return null;
  const latest = (all: SessionFacts['contexts']) => all.reduce((a, b) => (b.lastTs > a.lastTs ? b : a));
  const parent = family.parentOf(facts);
  const opening = facts.prompts.find((prompt) => prompt.kind === 'text') ?? facts.prompts[0];
  return {
    sessionId: facts.sessionId,
    forkedFrom: parent?.sessionId ?? null,
    project: folderPath(contexts.find((context) => context.cwd)?.cwd ?? '/'),
    title:
      marksOf(facts, 'custom-title').at(-1) ??
      marksOf(facts, 'ai-title').at(-1) ??
      opening?.text.slice(0, TITLE_LENGTH) ??
      null,
    startedAt: parent?.forkedAt ?? first.firstTs,
    endedAt: latest(facts.contexts).lastTs,
    clientVersion: latest(contexts).version || null,
    entrypoint: contexts.find((context) => context.entrypoint)?.entrypoint ?? null,
    bashFirst: bashFirstOf(facts),
  };
}

function bashFirstOf(facts: SessionFacts): SessionRow['bashFirst'] {
  const said = marksOf(facts, 'bash-first');
  if (said.length > 0) return said.includes('true') ? 'on' : 'off';
  // The instruction came with 2.1.219, but only from 2.1.247 is it known to leave its marker.
  const isKnown = facts.contexts.every(({ version }) => isBefore(version, '2.1.219') || isSince(version, '2.1.247'));
  return isKnown ? 'off' : 'unknown';
}

/** Headless runs and 1.0.x take no checkpoints at all. */
export const takesNoCheckpoints = ({ entrypoint, clientVersion }: SessionRow): boolean =>
  entrypoint === 'sdk-cli' || isBefore(clientVersion, '2.0.0');
