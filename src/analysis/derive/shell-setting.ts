// Hands a shell call, or a hook's command, to the analysis of `effects/`, with what the session knows about it.
import { analyse, analysePowerShell } from '../../effects/analyse.js';
import type { OutputClues } from '../../effects/clues.js';
import type { Effects, Setting } from '../../effects/effects.js';
import type { CallOutcome } from '../../model/outcome.js';

export interface CommandRun {
  command: string;
  /** Any tool but `PowerShell` runs Bash. */
  tool?: string;
  outcome: CallOutcome;
  clues?: OutputClues;
  /** More variables that are known to be in its environment. */
  variables?: Record<string, string>;
  /** The JSON that a hook is given on stdin, as far as it is known. */
  stdinJson?: object;
}

export interface CommandSurroundings {
  cwd: string;
  project: string;
  home: string | null;
  /** What the session's earlier calls wrote. */
  earlier: Setting['earlier'];
  /** The user's shell, as the transcript names it. */
  shell?: string | null;
}

export function effectsOfCommand(run: CommandRun, around: CommandSurroundings): Effects {
  const { command, tool, outcome, clues, variables, stdinJson } = run;
  const { cwd, project, home, earlier, shell } = around;
  const setting: Setting = {
    cwd,
    project,
    home,
    earlier,
    clues,
    ending: outcome === 'ok' || outcome === 'failed' ? outcome : 'unfinished',
    isZsh: shell?.endsWith('zsh'),
    variables: { CLAUDE_PROJECT_DIR: project, ...variables },
    stdin: stdinJson && JSON.stringify(stdinJson),
  };
  return tool === 'PowerShell' ? analysePowerShell(command, setting) : analyse(command, setting);
}
