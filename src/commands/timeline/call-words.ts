// The words for what a call was and what came of it.
import { RULES } from '../../analysis/rules/index.js';
import { pathIn } from '../../output/names.js';
import { AGENT_TOOLS, EDIT_TOOLS } from '../../sources/claude/tools.js';
import { changePhrases, checkpointWords, isByHook } from './change-words.js';
import { toolName, withoutProjectCd } from './command-words.js';
import type { CallChange, CallEntry } from './entries.js';

/** Who made a call. */
export function callerOf({ tool, agent_id }: Pick<CallEntry, 'tool' | 'agent_id'>): string {
  if (tool === '!') return 'You';
  return agent_id ? 'Subagent' : 'Claude';
}

/** The command, or the tool and what it was used on. */
export function callTitle(project: string, { tool, command, subject, description }: CallEntry): string {
  if (command !== null) return `$ ${withoutProjectCd(project, command)}`;
  if (AGENT_TOOLS.has(tool)) return `Started a subagent${subject ? ` (${subject})` : ''}: ${description ?? 'no title'}`;
  return subject === null ? toolName(tool) : `${toolName(tool)} ${pathIn(project, subject)}`;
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
export function outcomeWords({ outcome, exit_code, refused_by, check_result }: CallEntry): string | null {
  if (outcome === 'not-run') return REFUSALS[refused_by ?? ''] ?? 'did not run';
  const check = check_result && `ran checks that ${check_result}`;
  if (outcome === 'ok') return check;
  const failure = exit_code === null ? 'failed' : `failed with exit code ${exit_code}`;
  const ending = outcome === 'failed' ? failure : (OUTCOMES[outcome] ?? 'has no recorded result');
  if (outcome === 'failed' && check_result === 'failed') return check;
  return check ? `${check}, but ${ending}` : ending;
}

/** Whether the call is known to be from a session that took no checkpoints at all. */
export const lacksCheckpoints = ({ findings }: CallEntry): boolean =>
  findings.some(({ variant }) => variant === 'checkpoints-off');

/** One phrase for each thing that the call did to files, naming at most `most` files in each. */
function filePhrases(project: string, call: CallEntry, most: number): string[] {
  // A session with no checkpoints says so once, at its top.
  const isOff = lacksCheckpoints(call);
  const isExposed = ({ evidence, restorable }: CallChange) => evidence !== 'possible' && restorable !== 1 && !isOff;
  const noteOn = (change: CallChange) => (isExposed(change) ? ` (${checkpointWords(change.restorable)})` : '');
  if (!EDIT_TOOLS.has(call.tool)) return changePhrases(project, call.changes, most, noteOn);

  // An edit tool's title has named its file already.
  const own = call.changes.filter((change) => !isByHook(change) && isExposed(change));
  return [
    ...own.map(({ restorable }) => checkpointWords(restorable)),
    ...changePhrases(project, call.changes.filter(isByHook), most, noteOn),
  ];
}

function gitPhrases({ git_actions }: CallEntry): string[] {
  return git_actions.map(({ git_action, evidence }) => {
    const done = git_action === 'commit' ? 'made a commit' : 'pushed';
    return evidence === 'possible' ? `may have ${done}` : done;
  });
}

/** As in "deleted a.js and b.js, and made a commit". Empty if the call did nothing of the kind. */
export const effectsInBrief = (project: string, call: CallEntry): string =>
  [...changePhrases(project, call.changes, 3), ...gitPhrases(call)].join(', and ');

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
  return [
    ...(outcome ? [outcome] : []),
    ...filePhrases(project, call, mostFiles),
    ...gitPhrases(call),
    ...findingPhrases(project, call),
  ];
}
