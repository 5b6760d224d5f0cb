// The variables that every environment has, and whose values follow from the session's folders.
import { isWindowsPath } from '../../model/paths.js';
import type { Setting } from '../trace/effects.js';
import { UNKNOWN } from '../trace/text.js';

/** Where Windows puts these unless someone has moved them. */
const WINDOWS_VARIABLES = new Map<string, (home: string) => string>([
  ['LOCALAPPDATA', (home) => `${home}/AppData/Local`],
  ['APPDATA', (home) => `${home}/AppData/Roaming`],
  ['ONEDRIVE', (home) => `${home}/OneDrive`],
  ['HOMEDRIVE', (home) => home.slice(0, 2)],
  ['HOMEPATH', (home) => home.slice(2)],
  ['USERNAME', (home) => home.slice(home.lastIndexOf('/') + 1)],
  ['PUBLIC', () => 'C:/Users/Public'],
  ['PROGRAMDATA', () => 'C:/ProgramData'],
  ['ALLUSERSPROFILE', () => 'C:/ProgramData'],
  ['PROGRAMFILES', () => 'C:/Program Files'],
  ['SYSTEMDRIVE', () => 'C:'],
  ['SYSTEMROOT', () => 'C:/Windows'],
  ['WINDIR', () => 'C:/Windows'],
]);

export const homeIn = ({ home, cwd }: Setting): string =>
  home ?? `${isWindowsPath(cwd) ? 'C:/Users' : '/home'}/${UNKNOWN}`;

export function usualValue(setting: Setting, name: string): string | undefined {
  if (name === 'HOME' || name === 'USERPROFILE') return homeIn(setting);
  if (name === 'TMPDIR' || name === 'TEMP' || name === 'TMP') return '/tmp';
  return isWindowsPath(setting.cwd) ? WINDOWS_VARIABLES.get(name.toUpperCase())?.(homeIn(setting)) : undefined;
}
