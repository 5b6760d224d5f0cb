// The installer's note of what it did, which the hook, `status` and `uninstall` read.
import { join } from 'node:path';
import type { RecorderPlaces } from '../sources/recorder/places.js';
import { readJson, replaceFile } from './store/files.js';

/** The ccsleuth that installed the plugin. */
export interface Installer {
  node: string;
  main: string;
  /** The variables that led it to its data and its prices. Claude Code may run with others. */
  folders: Record<string, string | undefined>;
}

export interface Installation {
  installedAt: string;
  /** One data folder can serve several of Claude Code's config folders. */
  configFolders: string[];
  /** Settings files that did not exist before. */
  created: string[];
  /** By path within the plugin's folder. */
  files: string[];
  /** Version 0.1.0 did not note it. */
  installer?: Installer;
}

/** Version 0.1.0 kept no list of its files. These are the ones that its hook needs. */
const FIRST_FILES = ['ccsleuth-hook.sh', 'places.sh', 'hook.cjs'].map((name) => join('ccsleuth', name));

const noteFile = (places: RecorderPlaces) => join(places.plugin, 'installation.json');

export function readInstallation(places: RecorderPlaces): Installation | null {
  const noted = readJson<Installation>(noteFile(places));
  return noted && { ...noted, files: noted.files ?? FIRST_FILES };
}

export function writeInstallation(places: RecorderPlaces, installation: Installation): void {
  replaceFile(noteFile(places), JSON.stringify(installation));
}
