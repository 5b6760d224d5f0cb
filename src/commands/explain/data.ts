// How a command would be classified, had it run in a project with no checkpointed files.

import { effectsOfCommand } from '../../analysis/derive/shell-setting.js';
import { listedSteps, stepsOf } from '../../analysis/replay/steps.js';
import { Contents } from '../../analysis/rewind/contents.js';
import { RULES } from '../../analysis/rules/index.js';
import type { FileChange } from '../../analysis/rules/rule.js';
import { homeOf } from '../../model/paths.js';
import { ProjectLookups } from '../../sources/project/lookups.js';

export type Explanation = ReturnType<typeof explainCommand>;

export function explainCommand(command: string, cwd: string, tool: 'Bash' | 'PowerShell') {
  const effects = effectsOfCommand(
    { command, tool, outcome: 'ok', ts: new Date().toISOString() },
    { cwd, project: cwd, home: homeOf(cwd), earlier: new Map(), disk: new ProjectLookups([], true) },
  );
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
  const call = { ...effects, tool, command, outcome: 'ok' as const, changes };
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
    git_actions: effects.gitActs.map(({ act, command, evidence }) => ({ action: act, command, evidence })),
    from_disk: effects.changes.some((change) => change.fromDisk),
    assumptions: effects.assumptions,
    findings: RULES.flatMap((rule) => rule.check(call).map((tag) => ({ rule: rule.name, ...tag }))),
  };
}
