// Hands a shell call, or a hook's command, to the analysis of `effects/`, with what the session knows about it.
import { analyse, analysePowerShell } from '../../effects/analyse.js';
import type { OutputClues } from '../../effects/trace/clues.js';
import type { Effects, Setting } from '../../effects/trace/effects.js';
import type { CallOutcome } from '../../model/outcome.js';
import type { Project } from '../../sources/project/lookups.js';
import { diskAt } from '../../sources/project/tasks.js';

export interface CommandRun {
  command: string;
  /** Any tool but `PowerShell` runs Bash. */
  tool?: string;
  outcome: CallOutcome;
  /** When it started. A script on disk that was last changed before then is taken for the one that ran. */
  ts?: string;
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
  followsText?: boolean;
  /** The user's shell, as the transcript names it. */
  shell?: string | null;
  disk?: Project;
}

export function effectsOfCommand(run: CommandRun, around: CommandSurroundings): Effects {
  const { command, tool, outcome, ts, clues, variables, stdinJson } = run;
  const { cwd, project, home, earlier, followsText, shell, disk } = around;
  const setting: Setting = {
    cwd,
    project,
    home,
    earlier,
    followsText,
    clues,
    readDisk: disk && diskAt(disk, ts),
    ending: outcome === 'ok' || outcome === 'failed' ? outcome : 'unfinished',
    isZsh: shell?.endsWith('zsh'),
    variables: { CLAUDE_PROJECT_DIR: project, ...variables },
    stdin: stdinJson && JSON.stringify(stdinJson),
  };
  return tool === 'PowerShell' ? analysePowerShell(command, setting) : analyse(command, setting);
}
