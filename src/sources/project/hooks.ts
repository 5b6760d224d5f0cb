// The hooks and the rules about editing in Claude Code's settings files. Nothing else is kept of those files, since
// their `env` can hold secrets.
import { attempt } from '../../attempt.js';
import { type Json, object, objects, text, texts } from '../fields.js';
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
