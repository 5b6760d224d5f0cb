// The rows of a session and of its prompts.
import { folderPath } from '../model/paths.js';
import { lacksCheckpoints, showsWhetherBashFirst } from '../sources/claude/version.js';
import type { Project } from '../sources/project/lookups.js';
import { remoteName } from '../sources/project/remote.js';
import { mainWorktree } from '../sources/project/repository.js';
import type { Prompt } from './conversation.js';
import { marksOf, type SessionFacts } from './facts.js';
import type { Family } from './family.js';

export type StartedBy = 'person' | 'program' | 'teammate';

export interface SessionRow {
  sessionId: string;
  forkedFrom: string | null;
  project: string;
  title: string | null;
  startedAt: string;
  endedAt: string;
  clientVersion: string | null;
  entrypoint: string | null;
  bashFirst: 'on' | 'off' | 'unknown';
  machine: string;
  repository: string;
  remoteName: string | null;
  startedBy: StartedBy;
  teammate: string | null;
}

export interface SessionRows {
  sessions: SessionRow[];
  /** A fork's copies have rows too, since it can rewind to them. */
  prompts: { prompt: number; owned: number; rewound: number }[];
}

const TITLE_LENGTH = 120;

/** Where Claude Code and other tools put a repository's worktrees: inside it, or beside it. */
const WORKTREE_FOLDER = /^(.*?[^/])(?:\/\.claude\/worktrees|\/\.(?:worktrees|conductor|trees)|[-._]worktrees)\/[^/]+/;

function mainContexts({ contexts }: SessionFacts): SessionFacts['contexts'] {
  const main = contexts.filter((context) => context.agent === '');
  return main.length > 0 ? main : contexts;
}

export const projectOf = (facts: SessionFacts): string =>
  folderPath(mainContexts(facts).find((context) => context.cwd)?.cwd ?? '/');

/** The session must hold a conversation record. */
export function sessionRow(facts: SessionFacts, family: Family, disk: Project): SessionRow {
  const contexts = mainContexts(facts);
  const latest = (all: SessionFacts['contexts']) => all.reduce((a, b) => (b.lastTs > a.lastTs ? b : a));
  const parent = family.parentOf(facts);
  const project = projectOf(facts);
  const entrypoint = contexts.find((context) => context.entrypoint)?.entrypoint ?? null;
  const teammate = teammateName(facts);
  return {
    sessionId: facts.sessionId,
    forkedFrom: parent?.sessionId ?? null,
    project,
    title: titleOf(facts),
    startedAt: parent?.forkedAt ?? (facts.contexts[0]?.firstTs as string),
    endedAt: latest(facts.contexts).lastTs,
    clientVersion: latest(contexts).version || null,
    entrypoint,
    bashFirst: bashFirstOf(facts),
    machine: facts.machine,
    repository: disk.ask(mainWorktree, project) ?? repositoryByName(project),
    remoteName: disk.ask(remoteName, project),
    startedBy: teammate === null ? personOrProgram(entrypoint) : 'teammate',
    teammate,
  };
}

export function promptRows(facts: SessionFacts, family: Family, rewound: Set<Prompt>): SessionRows['prompts'] {
  return facts.prompts.map((prompt) => ({
    prompt: prompt.id,
    owned: Number(family.owns(facts, prompt.promptId)),
    rewound: Number(rewound.has(prompt)),
  }));
}

function titleOf({ titles, prompts }: SessionFacts): string | null {
  const given = titles.find(({ kind }) => kind === 'custom-title') ?? titles[0];
  const opening = prompts.find((prompt) => prompt.kind === 'text') ?? prompts[0];
  return given?.title ?? opening?.text.slice(0, TITLE_LENGTH) ?? null;
}

export const repositoryByName = (project: string): string => WORKTREE_FOLDER.exec(project)?.[1] ?? project;

const personOrProgram = (entrypoint: string | null): StartedBy =>
  entrypoint?.startsWith('sdk') ? 'program' : 'person';

/** A team's lead can have a name too, but its work begins with a person's prompt. */
function teammateName(facts: SessionFacts): string | null {
  const [firstPrompt, firstTurn] = [facts.prompts[0], facts.responses[0]];
  if (firstPrompt && firstTurn && firstPrompt.ts <= firstTurn.ts) return null;
  return marksOf(facts, 'teammate')[0] ?? null;
}

function bashFirstOf(facts: SessionFacts): SessionRow['bashFirst'] {
  const said = marksOf(facts, 'bash-first');
  if (said.length > 0) return said.includes('true') ? 'on' : 'off';
  return facts.contexts.every(({ version }) => showsWhetherBashFirst(version)) ? 'off' : 'unknown';
}

/** Headless runs and 1.0.x take no checkpoints at all. */
export const takesNoCheckpoints = ({ entrypoint, clientVersion }: SessionRow): boolean =>
  entrypoint === 'sdk-cli' || lacksCheckpoints(clientVersion);
