// Whether the Bash-first instruction is really off.
import { object } from '../../sources/fields.js';
import { type Check, type Examined, members } from './check.js';

const VARIABLE = 'CLAUDE_CODE_THRIFTY_SONIC';
const OFF = new Set(['0', 'false', 'no', 'off']);
const ON = new Set(['1', 'true', 'yes', 'on']);
const PASTE = members({ env: { [VARIABLE]: '0' } });

/** The client lays the settings' `env` over its environment. */
function overrideOf({ files, environment }: Examined) {
  const file = files.find(({ values }) => object(values.env)[VARIABLE] !== undefined);
  const raw = file ? object(file.values.env)[VARIABLE] : environment[VARIABLE];
  const value = raw === undefined ? undefined : String(raw).trim().toLowerCase();
  return { file, value, where: file ? `in ${file.path}` : 'in the environment' };
}

export function checkSteering(examined: Examined): Check[] {
  const { file, value, where } = overrideOf(examined);
  const steerable = examined.steerable();
  const fix = { check: 'bash-first', file: file?.path ?? examined.userFile, paste: PASTE };
  if (value !== undefined && OFF.has(value)) return [{ ...fix, ...whetherItWorked(examined) }];

  const steered = steerable.filter((session) => session.bash_first === 'on').length;
  const seen = steered > 0 ? `${steered} of the stored sessions had it.` : 'No stored session had it.';
  const shown = /^\w{0,12}$/.test(value ?? '') ? `"${value}"` : 'set to something';
  if (value === undefined) {
    const message = `${VARIABLE} is not set, so in auto and bypass modes the client may tell the model to work through Bash. ${seen}`;
    return [{ ...fix, status: steered > 0 ? 'risk' : 'note', message }, ...mistakenFix(examined)];
  }
  const effect = ON.has(value)
    ? 'which turns the Bash-first instruction on'
    : 'which counts as unset: only 0, false, no and off turn the Bash-first instruction off';
  return [
    { ...fix, status: 'risk', message: `${VARIABLE} is ${shown} ${where}, ${effect}. ${seen}` },
    ...mistakenFix(examined),
  ];
}

function whetherItWorked(examined: Examined): Pick<Check, 'status' | 'message'> & Partial<Check> {
  const { file, where } = overrideOf(examined);
  const said = `${VARIABLE} is off ${where}`;
  const done = { status: 'ok', file: null, paste: null } as const;
  if (!file) {
    const newest = examined.steerable()[0];
    const sign = newest
      ? ` The newest session that could show it was ${newest.bash_first === 'on' ? 'still' : 'not'} steered.`
      : '';
    return {
      status: 'note',
      message: `${said}, which reaches only clients started from a shell like this one.${sign}`,
    };
  }
  const since = examined.steerable(file.level).filter((session) => session.started_at > (file.modified as string));
  const steered = since.filter((session) => session.bash_first === 'on').length;
  const after = 'in auto or bypass mode since that file was last changed';
  if (steered > 0) {
    const causes =
      "A project's own settings or --settings may override it, and it is read only when the client starts.";
    return {
      status: 'risk',
      message: `${said}, yet it has not worked: ${steered} of ${since.length} sessions ${after} were steered. ${causes}`,
    };
  }
  if (since.length === 0)
    return {
      ...done,
      message: `${said}. No session has run ${after}, so none shows yet that it works. Restart any client that is open.`,
    };
  return {
    ...done,
    message: `${said}, and it worked: no steering in the ${since.length === 1 ? 'one session' : `${since.length} sessions`} ${after}.`,
  };
}

function mistakenFix({ files }: Examined): Check[] {
  const file = files.find(({ values }) => values.disableAutoMode ?? object(values.permissions).disableAutoMode);
  if (!file) return [];
  const message = `disableAutoMode is set in ${file.path}. It is reported not to stop the Bash-first instruction, which bypass mode gets too.`;
  return [{ check: 'disable-auto-mode', status: 'risk', message, file: file.path, paste: PASTE }];
}
