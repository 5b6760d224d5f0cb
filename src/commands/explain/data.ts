// How a command would be classified, had it run in a project with no checkpointed files.
import { listedSteps, stepsOf } from '../../analysis/derive/steps.js';
import { Contents } from '../../analysis/rewind/contents.js';
import { RULES } from '../../analysis/rules/index.js';
import type { FileChange } from '../../analysis/rules/rule.js';
import { analyse } from '../../effects/analyse.js';
import { homeOf } from '../../model/paths.js';

export type Explanation = ReturnType<typeof explainCommand>;

export function explainCommand(command: string, cwd: string) {
  const effects = analyse(command, { cwd, home: homeOf(cwd), ending: 'ok', earlier: new Map() });
  const transitions = new Contents().apply(effects.changes, effects.stagesWork);
  const steps = stepsOf(
    transitions,
    { call: 0, ts: '', at: '', runsUntil: null, actor: 'bash' },
    { project: cwd, scratchpads: [] },
  );
  const rows = listedSteps(steps).map(({ path, target, kind, method, action, scope, evidence }) => ({
    path,
    target,
    kind,
    method,
    action,
    scope,
    evidence,
  }));
  const changes = rows.map((row): FileChange => ({ ...row, restorable: false, gap: 'bash' }));
  const call = { ...effects, tool: 'Bash', command, outcome: 'ok' as const, changes };
  return {
    command,
    cwd,
    rows,
    reads: effects.reads.map(({ path, method, partial, from, to }) => ({
      path,
      method,
      partial,
      from_line: from,
      to_line: to,
    })),
    reads_stdin: effects.readsStdin,
    findings: RULES.flatMap((rule) => rule.check(call).map((tag) => ({ rule: rule.name, ...tag }))),
  };
}
