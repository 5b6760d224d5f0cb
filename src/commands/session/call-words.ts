// The words for what a call was and what came of it.
import { RULES } from '../../analysis/rules/index.js';
import { groupBy } from '../../collections.js';
import { pathIn } from '../../output/names.js';
import { someOf } from '../../output/words.js';
import { AGENT_TOOLS, EDIT_TOOLS } from '../../sources/claude/tools.js';
import type { CallChange, CallEntry } from './entries.js';

const VERBS: Record<string, string> = {
  write: 'wrote',
  append: 'added to',
  delete: 'deleted',
  mode: 'changed the permissions of',
};

/** As in "deleted", to go before the name of a file. */
export function verbOf({ action, evidence }: Pick<CallChange, 'action' | 'evidence'>): string {
  if (evidence === 'possible') return action === 'delete' ? 'may have deleted' : 'may have changed';
  return VERBS[action] ?? 'changed';
}

export function checkpointWords(restorable: number | null): string {
  if (restorable === null) return 'checkpoint in doubt';
  return restorable ? 'has a checkpoint' : 'no checkpoint';
}

/** How it is known that the change happened. */
export function evidenceWords({ evidence }: Pick<CallChange, 'evidence'>): string {
  if (evidence === 'possible') return 'not confirmed';
  return evidence === 'inferred' ? 'the command says so' : 'Claude Code saw it';
}

export function filesOf(project: string, { path, target }: Pick<CallChange, 'path' | 'target'>): string {
  if (path === null) return 'files that it does not name';
  return target === 'pattern' && path === project ? 'files across the project' : pathIn(project, path);
}

/** Who made a call. */
export function callerOf({ tool, agent_id }: Pick<CallEntry, 'tool' | 'agent_id'>): string {
  if (tool === '!') return 'You';
  return agent_id ? 'Subagent' : 'Claude';
}

/** The command, or the tool and what it was used on. */
export function callTitle(project: string, { tool, command, subject, description }: CallEntry): string {
  if (command !== null) return `$ ${command}`;
  if (AGENT_TOOLS.has(tool)) return `Started a subagent${subject ? ` (${subject})` : ''}: ${description ?? 'no title'}`;
  return subject === null ? tool : `${tool} ${pathIn(project, subject)}`;
}

const OUTCOMES: Record<string, string> = {
  'timed-out': 'timed out',
  interrupted: 'was interrupted',
  background: 'went on in the background',
};

const REFUSALS: Record<string, string> = {
  user: 'did not run, because you refused it',
  hook: 'did not run, because a hook blocked it',
  permission: 'did not run, because it was not permitted',
  'claude-code': 'did not run, because Claude Code turned it down',
};

/** Null for a call that simply worked. */
export function outcomeWords({ outcome, exit_code, refused_by }: CallEntry): string | null {
  if (outcome === 'ok') return null;
  if (outcome === 'not-run') return REFUSALS[refused_by ?? ''] ?? 'did not run';
  if (outcome === 'failed') return exit_code === null ? 'failed' : `failed with exit code ${exit_code}`;
  return OUTCOMES[outcome] ?? 'has no recorded result';
}

/** Whether the call is known to be from a session that took no checkpoints at all. */
export const lacksCheckpoints = ({ findings }: CallEntry): boolean =>
  findings.some(({ variant }) => variant === 'checkpoints-off');

/** One phrase for each thing that the call did to files, naming at most `most` files in each. */
function changePhrases(project: string, call: CallEntry, most: number): string[] {
  const { changes, tool } = call;
  const isOff = lacksCheckpoints(call);
  // A session with no checkpoints says so once, at its top.
  const isExposed = ({ evidence, restorable }: CallChange) => evidence !== 'possible' && restorable !== 1 && !isOff;
  // An edit tool's title has named the file already.
  if (EDIT_TOOLS.has(tool)) return changes.filter(isExposed).map(({ restorable }) => checkpointWords(restorable));

  const noteOn = (change: CallChange) => (isExposed(change) ? ` (${checkpointWords(change.restorable)})` : '');
  const alike = groupBy(changes, (change) => `${verbOf(change)}${noteOn(change)}`);
  return [...alike.values()].map((group) => {
    const first = group[0] as CallChange;
    const files = new Set(group.map((change) => filesOf(project, change)));
    return `${verbOf(first)} ${someOf([...files], most)}${noteOn(first)}`;
  });
}

/** As in "deleted a.js and b.js, and wrote c.js". Empty if there is no change. */
export function effectsInBrief(project: string, changes: CallChange[]): string {
  const phrases = [...groupBy(changes, verbOf)].map(
    ([verb, alike]) => `${verb} ${someOf([...new Set(alike.map((change) => filesOf(project, change)))])}`,
  );
  return phrases.join(', and ');
}

/** Each rule words its own findings. */
export function findingPhrases(project: string, { findings }: CallEntry): string[] {
  const phrases = findings.map(({ rule, variant, path, detail }) =>
    RULES.find(({ name }) => name === rule)?.inTimeline({ variant, detail, file: pathIn(project, path) }),
  );
  return [...new Set(phrases.filter((phrase) => typeof phrase === 'string'))];
}

/** All that is worth saying about what came of a call. */
export function effectPhrases(project: string, call: CallEntry, mostFiles: number): string[] {
  const outcome = outcomeWords(call);
  return [...(outcome ? [outcome] : []), ...changePhrases(project, call, mostFiles), ...findingPhrases(project, call)];
}
