// The commit ids in a call's output that show where HEAD was.
import type { ProgramRun } from '../../effects/trace/effects.js';
import type { RecalledCall } from '../../session/calls/recalled-call.js';

export interface PrintedHead {
  /** Usually shortened. */
  id: string;
  /** What took HEAD there, in the reflog's word. Null if it was there before the call. */
  verb: string | null;
}

const ID = '([0-9a-f]{7,64})';
const MADE = new RegExp(`^\\[[^\\]\\n]+ ${ID}\\] `, 'gm');
const ARRIVED = new RegExp(`^HEAD is now at ${ID} `, 'gm');
const FAST_FORWARD = new RegExp(`^Updating ${ID}\\.\\.${ID}\\nFast-forward`, 'gm');
const FIRST_LISTED = new RegExp(`^(?:commit )?${ID}(?: |$)`, 'm');
const AT_SESSION_START = new RegExp(`\\nRecent commits:\\n${ID} `);

const MOVES_HEAD = /^git (?:commit|checkout|switch|reset|merge|pull|rebase|cherry-pick|revert|am|bisect)$/;
const PRINTS_IDS = /^git (?:log|show|rev-parse|rev-list|reflog|blame|ls-remote|merge-base|for-each-ref|show-ref)$/;
/** With any other word, such as a path or `--all`, the list may start at another commit. */
const STARTS_AT_HEAD = /^(?:-n?\d*|\d{1,3}|HEAD|--(?:oneline|stat|short|decorate|no-decorate|max-count=\d+))$/;
const KEEPS_FIRST_LINE = /^(?:git |head$|cat$|echo$|ls$)/;

export const verbOf = ({ name }: ProgramRun) => (name === 'git switch' ? 'checkout' : name.replace(/^git /, ''));

/** From the summary that Claude Code gives the model. */
export const headAtSessionStart = (summary: string): string | null => AT_SESSION_START.exec(summary)?.[1] ?? null;

export const runsThatMoveHead = (call: RecalledCall): ProgramRun[] =>
  call.effects.programs.filter(
    ({ name, args }) => MOVES_HEAD.test(name) || (/^gh\b/.test(name) && args.includes('checkout')),
  );

/** In order. */
export function printedHeads(call: RecalledCall): PrintedHead[] {
  const output = call.record?.output ?? '';
  const found: { place: number; head: PrintedHead }[] = [];
  const collect = (pattern: RegExp, names: string[]) => {
    const [run] = call.ran(...names.map((name) => `git ${name}`));
    if (!run) return;
    for (const { 1: first = '', 2: second, index: place } of output.matchAll(pattern)) {
      if (second) found.push({ place, head: { id: first, verb: null } });
      found.push({ place, head: { id: second ?? first, verb: verbOf(run) } });
    }
  };
  collect(MADE, ['commit', 'cherry-pick', 'revert']);
  collect(FAST_FORWARD, ['merge', 'pull']);
  // A new worktree reports its own HEAD in the same words.
  if (call.ran('git worktree').length === 0) collect(ARRIVED, ['reset', 'checkout', 'switch']);
  return found.length > 0 ? found.sort((a, b) => a.place - b.place).map(({ head }) => head) : listedHead(call, output);
}

/** As `git log --oneline -3` shows it, or `git rev-parse HEAD`. */
function listedHead(call: RecalledCall, output: string): PrintedHead[] {
  const { programs } = call.effects;
  const [run, ...others] = programs.filter(({ name }) => PRINTS_IDS.test(name));
  const id = FIRST_LISTED.exec(output)?.[1];
  if (!id || !run || others.length > 0 || !['git log', 'git rev-parse'].includes(run.name)) return [];
  const place = programs.indexOf(run);
  const next = programs[place + 1];
  if (!run.args.every((word) => STARTS_AT_HEAD.test(word)) || (next && !KEEPS_FIRST_LINE.test(next.name))) return [];
  const movers = runsThatMoveHead(call);
  if (movers.every((mover) => programs.indexOf(mover) > place)) return [{ id, verb: null }];
  const last = movers.at(-1) as ProgramRun;
  return programs.indexOf(last) < place ? [{ id, verb: verbOf(last) }] : [];
}
