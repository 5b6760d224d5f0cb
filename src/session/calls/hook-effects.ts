// What a hook may have written. Its command says what it can do, but not whether it found anything to change.
import { posix } from 'node:path';
import type { FileEffect } from '../../effects/trace/effects.js';
import type { Claim } from '../../history/types.js';
import { resolvePath } from '../../model/paths.js';
import { EDIT_TOOLS } from '../../sources/claude/tools.js';
import type { HookRun, KnownHook } from './hook-runs.js';
import { type CommandSurroundings, effectsOfCommand } from './shell-setting.js';

export interface HookEffects {
  /** Without those to the edited file, which shares the fate of the edit. */
  changes: Claim[];
  /** It may write the file that was edited, as a formatter does. */
  rewritesEditedFile: boolean;
  /** Null when its command was read to the end, or it may write in any case. */
  assumption: string | null;
}

interface Reading extends HookEffects {
  /** What else the reading holds for: any file, files of that kind in that folder, or none. */
  holdsFor: 'any-file' | 'similar-files' | 'this-file';
}

const SOUNDS_LIKE_WRITER =
  /format|fmt|fix|prettier|tidy|generate|codegen|\bgen\b|changelog|(?:update|sync|build)[-_]?(?:docs|readme)/i;
const SOUNDS_LIKE_WATCHER = /\b(?:check|validate|capture|log|notify|track)\b/i;
const SHOWN_LENGTH = 80;

/** A hook runs thousands of times, so its command is read again only where the result can differ. */
export class HookReader {
  private readonly readings = new Map<KnownHook, Map<string, Reading>>();

  constructor(private readonly around: Omit<CommandSurroundings, 'cwd' | 'earlier'>) {}

  effectsOf(run: HookRun): HookEffects {
    const { call, cwd } = run.nearest;
    const known = this.readings.get(run.hook) ?? new Map<string, Reading>();
    this.readings.set(run.hook, known);
    if (!run.isForCall || call.path === null || !EDIT_TOOLS.has(call.tool)) {
      if (!known.has(cwd)) known.set(cwd, this.read(run, undefined));
      return known.get(cwd) as Reading;
    }

    const file = resolvePath(cwd, call.path);
    const keys = {
      'any-file': `${cwd}\n`,
      'similar-files': `${cwd}\n${posix.dirname(file)}/*${posix.extname(file)}`,
      'this-file': `${cwd}\n${file}`,
    };
    let reading = known.get(keys['any-file']) ?? known.get(keys['similar-files']) ?? known.get(keys['this-file']);
    if (!reading) {
      reading = this.read(run, file);
      known.set(keys[reading.holdsFor], reading);
    }
    return reading;
  }

  private read({ hook, since, nearest: { cwd } }: HookRun, file: string | undefined): Reading {
    const { event, command } = hook;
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
    const isForEditsOnly = file !== undefined && event === 'PostToolUse' && !hook.runsForReads;
    const mayWrite = SOUNDS_LIKE_WRITER.test(command) || (isForEditsOnly && !SOUNDS_LIKE_WATCHER.test(command));
    const counted = effects.changes.filter((change) => mayWrite || change.path !== null || change.kind !== 'opaque');
    const isTrusted = counted.length < effects.changes.length || effects.assumptions.length > 0;
    const shown = command.length > SHOWN_LENGTH ? `${command.slice(0, SHOWN_LENGTH)}…` : command;
    const changes = counted.filter((change) => change.path !== file).map((change) => asWorkOf(event, change));

    const looksAtFile = effects.readsStdin || command.includes('CLAUDE_FILE_PATHS') || changes.length < counted.length;
    const isNamedAfterFile = file !== undefined && changes.some(({ path }) => path?.includes(posix.parse(file).name));
    return {
      changes,
      rewritesEditedFile: changes.length < counted.length,
      assumption: isTrusted
        ? `the ${event} hook \`${shown}\` wrote ${counted.length > 0 ? 'no other file' : 'nothing'}`
        : null,
      holdsFor: isNamedAfterFile ? 'this-file' : looksAtFile ? 'similar-files' : 'any-file',
    };
  }
}

const asWorkOf = (event: string, change: FileEffect): Claim => ({
  ...change,
  kind: change.kind === 'opaque' ? 'opaque' : 'tooling',
  method: `${event} hook`,
  evidence: 'possible',
  git: undefined,
});
