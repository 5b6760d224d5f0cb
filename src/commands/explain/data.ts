// How a command would be classified, had it run in a project with no checkpointed files.

import { RULES } from '../../analysis/rules/index.js';
import { sightingsIn } from '../../analysis/rules/sightings.js';
import { History } from '../../history/history.js';
import type { Activity, Does } from '../../history/types.js';
import { type ListedChange, listed } from '../../investigation/listed-changes.js';
import { homeOf } from '../../model/paths.js';
import { effectsOfCommand } from '../../session/calls/shell-setting.js';
import { ProjectLookups } from '../../sources/project/lookups.js';

export type CommandExplanation = ReturnType<typeof explainCommand>;

export function explainCommand(command: string, cwd: string, tool: 'Bash' | 'PowerShell') {
  const effects = effectsOfCommand(
    { command, tool, outcome: 'ok', ts: new Date().toISOString() },
    { cwd, project: cwd, home: homeOf(cwd), earlier: new Map(), disk: new ProjectLookups([], true) },
  );
  const during = { from: '', to: '' };
  const run: Activity = {
    id: '',
    kind: 'call',
    actor: 'bash',
    session: '',
    call: '',
    promptAt: null,
    during,
    stagesWork: effects.stagesWork,
  };
  const evidence = effects.changes.map(
    (claim): Does => ({ says: 'does', source: 'transcript', record: null, by: run.id, claim }),
  );
  const history = new History([{ activities: [run], evidence }], { project: cwd, scratchpads: [] });
  const changes = history.changes.map(
    (change): ListedChange => ({ ...listed(change), restorable: false, gap: 'bash' }),
  );
  const rows = changes.map(({ path, target, kind, method, action, scope, evidence }) => ({
    path,
    target,
    kind,
    method,
    action,
    scope,
    evidence,
  }));
  const secrets = sightingsIn({ tool, command, cwd, project: cwd, effects });
  const call = { ...effects, tool, command, outcome: 'ok' as const, changes, secrets };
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
