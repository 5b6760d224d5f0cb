// The hooks and the rules about editing in Claude Code's settings files. Nothing else is kept of those files, since
// their `env` can hold secrets.
import { posix } from 'node:path';
import { attempt } from '../../attempt.js';
import { homeOf, resolvePath } from '../../model/paths.js';
import { type Json, object, objects, text, texts } from '../records/fields.js';
import { readProjectFile } from './files.js';
import type { Question } from './lookups.js';

export interface Hook {
  /** Such as `PostToolUse`. */
  event: string;
  /** For the names of tools. Empty matches all. */
  matcher: string;
  /** Null for a hook that asks a model or calls a URL. */
  command: string | null;
}

export interface Settings {
  hooks: Hook[];
  disablesHooks: boolean;
  /** The rules under `permissions.deny` and `permissions.ask` that concern the edit tools, such as `Edit(.env)`. */
  editRules: string[];
}

const EDIT_RULE = /^(?:Edit|Write|MultiEdit|NotebookEdit)(?:\(|$)/;

/** The subject is the path of a settings file. */
export const settingsFile: Question<Settings> = {
  name: 'settings',
  answer(path) {
    // Claude Code runs no hooks from a file that is missing or broken.
    const file = readProjectFile(path);
    const settings = file && attempt(() => object(JSON.parse(file.text)));
    if (!settings) return null;
    const { deny, ask } = object(settings.permissions);
    return {
      hooks: Object.entries(object(settings.hooks)).flatMap(([event, groups]) => hooksOf(event, groups)),
      disablesHooks: settings.disableAllHooks === true,
      editRules: [...texts(deny), ...texts(ask)].filter((rule) => EDIT_RULE.test(rule)),
    };
  },
};

/**
 * The paths that a rule such as `Edit(.env)` is about. Rules are written as in .gitignore, with `//` for the top of the
 * disk, `~/` for the home folder and `/` for `root`.
 */
export function globOfRule(rule: string, root: string, project: string): string {
  const pattern = /\((.*)\)$/s.exec(rule)?.[1]?.replace(/(?<=.)\/$/, '');
  if (!pattern) return project;
  if (pattern.startsWith('//')) return resolvePath(project, pattern.slice(1));
  if (pattern.startsWith('~/')) return posix.join(homeOf(project) ?? '~', pattern.slice(2));
  if (pattern.startsWith('/')) return posix.join(root, pattern);
  return posix.join(project, pattern.includes('/') ? pattern : `**/${pattern}`);
}

/** The globs of the files that a settings file, as it is now, does not let Claude read. */
export function deniedReads(path: string, root: string, project: string): string[] {
  const settings = attempt(() => object(JSON.parse(readProjectFile(path)?.text ?? '')));
  const rules = texts(object(settings?.permissions).deny).filter((rule) => /^Read(?:\(|$)/.test(rule));
  return rules.map((rule) => globOfRule(rule, root, project));
}

function hooksOf(event: string, groups: unknown): Hook[] {
  return objects(groups).flatMap((group) =>
    objects(group.hooks).map((hook) => ({ event, matcher: text(group.matcher) ?? '', command: commandOf(hook) })),
  );
}

/** With `args`, Claude Code starts the program with no shell, and fills in only its own variables. */
function commandOf(hook: Json): string | null {
  const command = text(hook.command);
  if (command === null || !Array.isArray(hook.args)) return command;
  return [command, ...texts(hook.args)].map((word) => `"${word.replace(/["\\`]|\$(?!\{CLAUDE_)/g, '\\$&')}"`).join(' ');
}
