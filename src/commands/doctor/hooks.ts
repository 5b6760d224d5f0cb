// Hooks that watch the edit tools, and so miss the edits that are made through Bash.

import { plural } from '../../output/words.js';
import { matchesTool } from '../../session/hook-matcher.js';
import { type Json, object, objects, text } from '../../sources/records/fields.js';
import { type Check, type Examined, members, winning } from './check.js';

const EVENTS = ['PreToolUse', 'PostToolUse'];
const EDIT_TOOLS = ['Edit', 'Write', 'MultiEdit'];

const matches = ({ matcher }: Json, tool: string): boolean => matchesTool(text(matcher) ?? '*', tool);

/** What tells one hook from another. Two may share a program, such as `node`, and differ only in `args`. */
const actionsOf = (group: Json): string[] =>
  objects(group.hooks).map(({ command, args, prompt, url, server, tool }) =>
    JSON.stringify([command, args, prompt, url, server, tool]),
  );

export function checkHooks(examined: Examined): Check[] {
  const off = winning(examined, 'disableAllHooks');
  if (off?.value === true && off.file.level === 'managed') return [];
  // Nobody but the organisation can turn off the organisation's hooks.
  const managed = examined.files.filter(({ level }) => level === 'managed');
  const isManagedOnly = off?.value === true || managed.some(({ values }) => values.allowManagedHooksOnly === true);
  return EVENTS.flatMap((event) => checkEvent(isManagedOnly ? { ...examined, files: managed } : examined, event));
}

function checkEvent({ files, bashEdits }: Examined, event: string): Check[] {
  const groupsIn = (values: Json) => objects(object(values.hooks)[event]);
  const groups = files.flatMap(({ values }) => groupsIn(values));
  const onBash = new Set(groups.filter((group) => matches(group, 'Bash')).flatMap(actionsOf));
  const missesBash = (group: Json) =>
    EDIT_TOOLS.some((tool) => matches(group, tool)) && actionsOf(group).some((action) => !onBash.has(action));
  return files
    .filter(({ values }) => groupsIn(values).some(missesBash))
    .map((file) => {
      const missed = bashEdits(file);
      const message =
        `A ${event} hook in ${file.path} matches edit tools but not Bash, so it does not run when a shell command ` +
        `edits a file. The stored sessions have ${plural(missed, 'such edit')}. ` +
        'If you add Bash, the hook is given tool_input.command in place of tool_input.file_path.';
      const paste = members({ matcher: 'Edit|Write|Bash' });
      return { check: 'edit-only-hook', status: missed > 0 ? 'risk' : 'note', message, file: file.path, paste };
    });
}
