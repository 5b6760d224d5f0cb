// What a hook may have written. Its command says what it can do, but not whether it found anything to change.
import type { Change } from '../../effects/effects.js';
import { resolvePath } from '../../model/paths.js';
import { EDIT_TOOLS } from '../../sources/claude/tools.js';
import { type CommandSurroundings, effectsOfCommand } from '../derive/shell-setting.js';
import type { HookRun } from './runs.js';

export interface HookEffects {
  changes: Change[];
  /** Null when its command was read to the end, or it may write in any case. */
  assumption: string | null;
}

const SOUNDS_LIKE_WRITER = /format|fmt|fix|prettier|tidy|generate|codegen|build|sync|update|commit|stamp|index/i;
const SHOWN_LENGTH = 80;

export class HookReader {
  private readonly known = new Map<string, HookEffects>();

  constructor(private readonly around: Omit<CommandSurroundings, 'cwd' | 'earlier'>) {}

  effectsOf(run: HookRun): HookEffects {
    const { call, cwd } = run.replayed;
    const isForEdit = run.isForCall && EDIT_TOOLS.has(call.tool);
    const file = isForEdit && call.path !== null ? resolvePath(cwd, call.path) : undefined;
    const key = JSON.stringify([run.event, run.command, cwd, file]);
    let effects = this.known.get(key);
    if (!effects) {
      effects = this.read(run, file);
      this.known.set(key, effects);
    }
    return effects;
  }

  private read({ event, command, since, replayed: { cwd } }: HookRun, file: string | undefined): HookEffects {
    const stdinJson = {
      cwd,
      hook_event_name: event,
      tool_input: { file_path: file },
      tool_response: { filePath: file },
    };
    const effects = effectsOfCommand(
      { command, outcome: 'ok', ts: since, stdinJson, variables: file ? { CLAUDE_FILE_PATHS: file } : {} },
      { ...this.around, cwd, earlier: new Map() },
    );
    // Most hooks notify, log or check. One that cannot be read is a doubt only where writing is what such hooks are for.
    const mayWrite = (file !== undefined && event === 'PostToolUse') || SOUNDS_LIKE_WRITER.test(command);
    const counted = effects.changes.filter((change) => mayWrite || change.path !== null || change.kind !== 'opaque');
    const isTrusted = counted.length < effects.changes.length || effects.assumptions.length > 0;
    const shown = command.length > SHOWN_LENGTH ? `${command.slice(0, SHOWN_LENGTH)}…` : command;
    return {
      changes: counted.map((change) => ({
        ...change,
        kind: change.kind === 'opaque' ? 'opaque' : 'tooling',
        method: `${event} hook`,
        evidence: 'possible',
        git: undefined,
      })),
      assumption: isTrusted ? `the ${event} hook \`${shown}\` wrote no file that its text does not name` : null,
    };
  }
}
