import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { quoted } from '../../output/paste.js';

/** Someone who runs ccsleuth from a checkout or through npx has no `ccsleuth` on the PATH. */
export function ccsleuthCommand(): string {
  const isOnPath = (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, 'ccsleuth')));
  const installedFrom = process.env.CCSLEUTH_MAIN;
  return isOnPath || !installedFrom || !existsSync(installedFrom) ? 'ccsleuth' : `node ${quoted(installedFrom)}`;
}
