// Each system finds the home folder in its own way, and keeps a program's data in its own place there.
import { join } from 'node:path';

/** Relative to the home folder. */
export const DATA_FOLDER =
  { darwin: 'Library/Application Support/ccsleuth', win32: 'AppData/Local/ccsleuth/Data' }[process.platform] ??
  '.local/share/ccsleuth';

/** The variables that make this the home folder. */
export function homeEnv(home) {
  if (process.platform !== 'win32') return { HOME: home, XDG_DATA_HOME: join(home, '.local/share') };
  return {
    HOME: home,
    USERPROFILE: home,
    APPDATA: join(home, 'AppData/Roaming'),
    LOCALAPPDATA: join(home, 'AppData/Local'),
    // No program starts without it.
    SystemRoot: process.env.SystemRoot,
  };
}
