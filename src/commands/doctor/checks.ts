// The list of checks, and those that are short.
import { plural } from '../../output/words.js';
import { DEFAULT_CLEANUP_DAYS } from '../../sources/project/settings.js';
import { checkBashFirst } from './bash-first.js';
import { type Check, type Examined, members, ON, variable, winning } from './check.js';
import { checkHooks } from './hooks.js';

const NO_CHECKPOINTS = 'CLAUDE_CODE_DISABLE_FILE_CHECKPOINTING';

const CHECKS = [unusableFiles, checkpoints, checkBashFirst, diffSetting, checkHooks, cleanup, recorder];

export const runChecks = (examined: Examined): Check[] =>
  CHECKS.flatMap((check) => check(examined)).map((found) => withUsableFix(found, examined));

/** Claude Code overwrites its copy of the server's settings, so an edit there would not last. */
function withUsableFix(found: Check, { files }: Examined): Check {
  if (!files.some(({ path, isFromServer }) => isFromServer && path === found.file)) return found;
  const message = `${found.message} That file is a copy of your organisation's settings, so ask its administrator.`;
  return { ...found, message, file: null, paste: null };
}

function unusableFiles({ files }: Examined): Check[] {
  return files.flatMap(({ path, problem }) => {
    const message = `${path} ${problem}, so nothing in it was checked. Claude Code may ignore it too.`;
    return problem ? { check: 'settings-file', status: 'risk', message, file: path, paste: null } : [];
  });
}

/** Either the setting or the variable is enough to turn them off. */
function checkpoints(examined: Examined): Check[] {
  const risk = (cause: string, file: string | null, paste: string | null): Check => {
    const message = `${cause}, so Claude Code keeps no checkpoints and /rewind restores no file.`;
    return { check: 'checkpoints', status: 'risk', message, file, paste };
  };
  const found: Check[] = [];
  const setting = winning(examined, 'fileCheckpointingEnabled');
  if (setting?.value === false) {
    const { path } = setting.file;
    found.push(risk(`fileCheckpointingEnabled is false in ${path}`, path, members({ fileCheckpointingEnabled: true })));
  }
  const { file, value = '', where } = variable(examined, NO_CHECKPOINTS);
  if (ON.has(value)) {
    const off = risk(`${NO_CHECKPOINTS} is set ${where}`, file?.path ?? null, null);
    found.push({ ...off, message: `${off.message} Remove the variable.` });
  }
  return found;
}

function diffSetting({ files, userFile }: Examined): Check[] {
  const setting = files.filter(({ values }) => values.bashEditDiffEnabled === true);
  if (setting.length === 0 || setting.some(({ project }) => project === null)) return [];
  const message =
    `bashEditDiffEnabled is set in ${setting.map(({ path }) => path).join(' and ')}, where it has no effect. ` +
    "Claude Code is reported to read it only from your own settings or your organisation's.";
  const paste = members({ bashEditDiffEnabled: true });
  return [{ check: 'bash-edit-diff', status: 'risk', message, file: userFile, paste }];
}

function cleanup(examined: Examined): Check[] {
  const { file, value: days = DEFAULT_CLEANUP_DAYS } = winning(examined, 'cleanupPeriodDays') ?? {};
  const fix = { check: 'cleanup', file: file?.path ?? examined.userFile, paste: members({ cleanupPeriodDays: 365 }) };
  if (typeof days !== 'number' || !Number.isInteger(days) || days < 1) {
    const message =
      `cleanupPeriodDays in ${fix.file} is not a whole number of 1 or more, so Claude Code rejects it as invalid. ` +
      'It does not mean "keep for ever": for that, use a large number.';
    return [{ ...fix, status: 'risk', message }];
  }
  const said =
    `cleanupPeriodDays is ${file ? `${days} in ${file.path}` : 'not set'}, ` +
    `so Claude Code deletes transcripts and its backups of your files after ${plural(days, 'day')}.`;
  if (days > DEFAULT_CLEANUP_DAYS) return [{ check: 'cleanup', status: 'ok', message: said, file: null, paste: null }];
  if (days === DEFAULT_CLEANUP_DAYS && examined.kept?.is_on) {
    const message =
      `${said} ccsleuth keeps a copy of each that it has seen, ${examined.kept.limits}. ` +
      'Run it more often than that cleanup, or let the recorder do so.';
    return [{ check: 'cleanup', status: 'ok', message, file: null, paste: null }];
  }
  const message = `${said} Run ccsleuth more often than that. What it has read stays in its reports, but recover and show can then do less.`;
  return [{ ...fix, status: days < DEFAULT_CLEANUP_DAYS ? 'risk' : 'note', message }];
}

function recorder({ recorder }: Examined): Check[] {
  if (recorder === null) return [];
  const { state, summary, problems } = recorder;
  const found = (status: Check['status'], ...more: string[]): Check[] => [
    { check: 'recorder', status, message: [summary, ...more].join(' '), file: null, paste: null },
  ];
  if (state === 'not-installed')
    return found(
      'note',
      'It is optional. It warns you when a rewind leaves changes behind, and keeps the old files.',
      '`ccsleuth recorder install` sets it up.',
    );
  if (state === 'broken' || state === 'silent') return found('risk', ...problems);
  return found(problems.length > 0 ? 'note' : 'ok', ...problems);
}
