// Whether Claude Code tells the model to work through Bash, and whether turning that off has worked.
import { count, plural } from '../../output/words.js';
import type { SettingsFile } from '../../sources/project/settings.js';
import { object } from '../../sources/records/fields.js';
import { type Check, type Examined, members, ON, variable } from './check.js';

const VARIABLE = 'CLAUDE_CODE_THRIFTY_SONIC';
const OFF = new Set(['0', 'false', 'no', 'off']);
const PASTE = members({ env: { [VARIABLE]: '0' } });
const WHAT_IT_IS =
  'In auto and bypassPermissions modes, Claude Code may tell the model to edit files with shell commands, which ' +
  '/rewind does not undo.';

type Finding = Pick<Check, 'status' | 'message'> & Partial<Check>;

export function checkBashFirst(examined: Examined): Check[] {
  const { file, value, where } = variable(examined, VARIABLE);
  const fix = { check: 'bash-first', file: file?.path ?? examined.userFile, paste: PASTE };
  if (value !== undefined && OFF.has(value))
    return [{ ...fix, ...(file ? offInFile(examined, file) : offInEnvironment(examined)) }];

  const told = examined.sessions().filter((session) => session.bash_first === 'on').length;
  const seen = `That happened in ${told > 0 ? count(told) : 'none'} of the stored sessions.`;
  const status = told > 0 || value !== undefined ? 'risk' : 'note';
  const message = `${WHAT_IT_IS} ${seen} ${whyItIsOn(value, where)}`;
  return [{ ...fix, status, message }, ...mistakenFix(examined)];
}

function whyItIsOn(value: string | undefined, where: string): string {
  if (value === undefined) return `${VARIABLE}, which turns it off, is not set.`;
  // A long value may be a secret that was put under the wrong name.
  const said = `${VARIABLE} is ${/^\w{0,12}$/.test(value) ? `"${value}"` : 'set to something'} ${where}`;
  if (ON.has(value)) return `${said}, which turns it on.`;
  return `${said}, which counts as unset: only 0, false, no and off turn it off.`;
}

function offInEnvironment(examined: Examined): Finding {
  const said =
    `${VARIABLE} turns the Bash-first instruction off in this shell's environment. ` +
    'That holds only for a Claude Code that is started from such a shell.';
  const [newest] = examined.sessions();
  if (!newest) return { status: 'note', message: said };
  const sign = newest.bash_first === 'on' ? 'still had the instruction' : 'did not have the instruction';
  return { status: 'note', message: `${said} The newest session in auto or bypassPermissions mode ${sign}.` };
}

function offInFile(examined: Examined, file: SettingsFile): Finding {
  const said = `${VARIABLE} turns the Bash-first instruction off in ${file.path}`;
  const since = examined.sessions(file).filter((session) => session.started_at > (file.modified as string));
  const told = since.filter((session) => session.bash_first === 'on').length;
  const ran = `${plural(since.length, 'session')} ran in auto or bypassPermissions mode since that file last changed`;
  if (told > 0) {
    const causes = "A project's own settings or --settings may override it. Claude Code reads it only when it starts.";
    return {
      status: 'risk',
      message: `${said}, but it has not worked. ${ran}, and ${count(told)} had the instruction. ${causes}`,
    };
  }
  const message =
    since.length === 0
      ? `${said}. ${ran}, so none shows yet that it works. Restart Claude Code if it is open.`
      : `${said}, and it worked. ${ran}, and none had the instruction.`;
  return { status: 'ok', message, file: null, paste: null };
}

function mistakenFix({ files }: Examined): Check[] {
  const file = files.find(({ values }) => values.disableAutoMode ?? object(values.permissions).disableAutoMode);
  if (!file) return [];
  const message =
    `disableAutoMode is set in ${file.path}. It is reported not to stop the instruction to work through Bash, ` +
    'which is also given in bypassPermissions mode.';
  return [{ check: 'disable-auto-mode', status: 'risk', message, file: file.path, paste: PASTE }];
}
