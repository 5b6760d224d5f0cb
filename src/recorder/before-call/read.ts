// Works out what a tool is about to do to files, from the input that it was given.
import { homedir } from 'node:os';
import { analyse, analysePowerShell } from '../../effects/analyse.js';
import { type Effects, type FileEffect, noEffects, type Setting } from '../../effects/trace/effects.js';
import { folderPath, resolvePath } from '../../model/paths.js';
import { EDIT_TOOLS } from '../../sources/claude/tools.js';
import { isFolder } from '../../sources/project/files.js';
import { ProjectLookups } from '../../sources/project/lookups.js';
import { diskAt } from '../../sources/project/tasks.js';
import { type Json, text } from '../../sources/records/fields.js';
import { repositoryOf } from '../store/skip.js';

export interface CallToRead {
  tool: string;
  input: Json;
  /** Where it starts. */
  folder: string;
  project: string;
}

export function effectsOf(call: CallToRead): Effects {
  const { tool, input, folder } = call;
  const command = text(input.command);
  if (command !== null) return (tool === 'PowerShell' ? analysePowerShell : analyse)(command, settingOf(call));
  const common = { folder, method: tool, evidence: 'inferred' } as const;
  const only = (change: FileEffect) => ({ ...noEffects(), changes: [change] });

  const edited = EDIT_TOOLS.has(tool) && (text(input.file_path) ?? text(input.notebook_path));
  if (edited) {
    const path = resolvePath(folder, edited);
    return only({ ...common, path, target: 'file', kind: 'edit', action: 'write', creates: tool === 'Write' });
  }
  const worktree = tool === 'ExitWorktree' && input.action === 'remove' && repositoryOf(folder);
  if (worktree) return only({ ...common, path: worktree, target: 'pattern', kind: 'file-op', action: 'delete' });
  return noEffects();
}

function settingOf({ folder, project }: CallToRead): Setting {
  // The command inherits Claude Code's environment, as the hook does. Only the folders are its own.
  const { PWD, OLDPWD, ...variables } = process.env as Record<string, string>;
  return {
    cwd: folder,
    project,
    home: folderPath(homedir()),
    ending: 'ok',
    // What earlier calls wrote is on the disk.
    earlier: new Map(),
    readDisk: diskAt(new ProjectLookups([], true), new Date().toISOString()),
    isFolder,
    isZsh: variables.SHELL?.endsWith('zsh'),
    variables,
  };
}
