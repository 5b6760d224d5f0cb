import { integer, type Json, object, objects, text } from '../../sources/fields.js';
import { type Check, type Examined, members } from './check.js';
import { checkSteering } from './steering.js';

const DEFAULT_CLEANUP_DAYS = 30;

export const runChecks = (examined: Examined): Check[] =>
  [unusableFiles, checkSteering, diffSetting, editOnlyHooks, cleanup].flatMap((check) => check(examined));

function unusableFiles({ files }: Examined): Check[] {
  return files.flatMap(({ path, problem }) => {
    const message = `${path} ${problem}, so nothing in it was checked, and the client may ignore it too.`;
    return problem ? { check: 'settings-file', status: 'risk', message, file: path, paste: null } : [];
  });
}

function diffSetting({ files, userFile }: Examined): Check[] {
  const setting = files.filter(({ values }) => values.bashEditDiffEnabled === true);
  if (setting.length === 0 || setting.some(({ level }) => level === 'user' || level === 'managed')) return [];
  const where = setting.map(({ path }) => path).join(' and ');
  const message = `bashEditDiffEnabled has no effect in ${where}: it is reported to count only in user or managed settings.`;
  return [
    { check: 'bash-edit-diff', status: 'risk', message, file: userFile, paste: members({ bashEditDiffEnabled: true }) },
  ];
}

/** A matcher is a list of names, or else a regular expression. */
function matches({ matcher }: Json, tool: string): boolean {
  const pattern = text(matcher) ?? '*';
  if (/^[\w|, ]+$/.test(pattern)) return pattern.split(/[|, ]+/).includes(tool);
  try {
    return pattern === '*' || new RegExp(pattern).test(tool);
  } catch {
    return false;
  }
}

function editOnlyHooks({ files, bashEdits }: Examined): Check[] {
  return ['PreToolUse', 'PostToolUse'].flatMap((event) => {
    const groupsIn = (values: Json) => objects(object(values.hooks)[event]);
    const actionsOf = (group: Json) =>
      objects(group.hooks).map((hook) => JSON.stringify([hook.command, hook.prompt, hook.url]));
    const onBash = new Set(
      files.flatMap(({ values }) =>
        groupsIn(values)
          .filter((group) => matches(group, 'Bash'))
          .flatMap(actionsOf),
      ),
    );
    const isBlind = (group: Json) =>
      ['Edit', 'Write', 'MultiEdit'].some((tool) => matches(group, tool)) &&
      !matches(group, 'Bash') &&
      !(actionsOf(group).length > 0 && actionsOf(group).every((action) => onBash.has(action)));
    return files
      .filter(({ values }) => groupsIn(values).some(isBlind))
      .map(({ path, level }): Check => {
        const missed = bashEdits(level);
        const message =
          `A ${event} hook in ${path} matches edit tools but not Bash. ${missed} Bash ${missed === 1 ? 'edit' : 'edits'} in the stored ` +
          'history went past such a hook. For Bash its input has tool_input.command in place of file_path.';
        return {
          check: 'edit-only-hook',
          status: missed > 0 ? 'risk' : 'note',
          message,
          file: path,
          paste: members({ matcher: 'Edit|Write|Bash' }),
        };
      });
  });
}

function cleanup({ files, userFile }: Examined): Check[] {
  const file = files.find(({ values }) => integer(values.cleanupPeriodDays) !== undefined);
  const days = integer(file?.values.cleanupPeriodDays) ?? DEFAULT_CLEANUP_DAYS;
  const said = `cleanupPeriodDays is ${file ? `${days} in ${file.path}` : 'not set'}, so the client deletes transcripts and backups after ${days} days.`;
  if (days > DEFAULT_CLEANUP_DAYS) return [{ check: 'cleanup', status: 'ok', message: said, file: null, paste: null }];
  const message = `${said} Run ccsleuth more often than that. Its reports outlive them, but recover needs them.`;
  const status = days < DEFAULT_CLEANUP_DAYS ? 'risk' : 'note';
  return [
    { check: 'cleanup', status, message, file: file?.path ?? userFile, paste: members({ cleanupPeriodDays: 365 }) },
  ];
}
