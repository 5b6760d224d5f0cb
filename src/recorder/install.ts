// Puts a copy of the plugin and the hook in the data folder, where no upgrade or move of ccsleuth can break it.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { bundled } from '../package.js';
import type { RecorderPlaces } from '../sources/recorder/places.js';
import { clearIngestNote } from './background-ingest.js';
import { readSettings, settingsFile, switchOff, switchOn } from './claude-settings.js';
import { type Installation, type Installer, readInstallation, writeInstallation } from './installation.js';
import { pluginFiles } from './plugin-files.js';
import { makeFolder, namesIn, replaceFile } from './store/files.js';

function thisInstaller(): Installer {
  const { XDG_DATA_HOME, XDG_CONFIG_HOME, LOCALAPPDATA, APPDATA } = process.env;
  const folders = { XDG_DATA_HOME, XDG_CONFIG_HOME, LOCALAPPDATA, APPDATA };
  return { node: process.execPath, main: bundled('dist/main.js'), folders };
}

/** How the installed copy compares with the one that this ccsleuth ships. */
export function stateOfCopy(places: RecorderPlaces): 'incomplete' | 'different' | 'same' {
  const installation = readInstallation(places);
  if (!installation?.files.every((name) => existsSync(join(places.plugin, name)))) return 'incomplete';
  if (!installation.installer) return 'different';
  const isSame = [...pluginFiles(places, installation.installer)].every(
    ([name, content]) => installation.files.includes(name) && content.equals(readFileSync(join(places.plugin, name))),
  );
  return isSame ? 'same' : 'different';
}

export function install(places: RecorderPlaces, configFolder: string): void {
  const earlier = readInstallation(places);
  const settings = settingsFile(configFolder);
  copyPlugin(places, {
    installedAt: earlier?.installedAt ?? new Date().toISOString(),
    configFolders: [...new Set([...(earlier?.configFolders ?? []), configFolder])],
    created: [...(earlier?.created ?? []), ...(existsSync(settings) ? [] : [settings])],
    files: earlier?.files ?? [],
  });
  clearIngestNote(places);
  switchOn(configFolder, places.plugin);
}

/**
 * Renews the copy once the ccsleuth that installed it has been upgraded or moved. A second ccsleuth on the machine leaves
 * it alone, or the two would take turns. So does any with a copy from 0.1.0, whose user agreed to less.
 */
export function renewPlugin(places: RecorderPlaces): void {
  const installation = readInstallation(places);
  if (!installation?.installer) return;
  const { main } = installation.installer;
  const isUpgraded = main === thisInstaller().main && stateOfCopy(places) !== 'same';
  if (isUpgraded || !existsSync(main)) copyPlugin(places, installation);
}

function copyPlugin(places: RecorderPlaces, earlier: Installation): void {
  const installer = thisInstaller();
  const files = pluginFiles(places, installer);
  // Each file is replaced in one step, since a running session may be using it.
  for (const [name, content] of files) replaceFile(join(places.plugin, name), content);
  // See hook/start.ts.
  const codeCache = join(places.plugin, 'code-cache');
  rmSync(codeCache, { recursive: true, force: true });
  makeFolder(codeCache);
  writeInstallation(places, { ...earlier, installer, files: [...files.keys()] });
  for (const name of earlier.files) if (!files.has(name)) rmSync(join(places.plugin, name), { force: true });
}

export const configFoldersToClear = (places: RecorderPlaces, current: string): string[] => [
  ...new Set([current, ...(readInstallation(places)?.configFolders ?? [])]),
];

export function uninstall(
  places: RecorderPlaces,
  current: string,
  { keepSnapshots }: { keepSnapshots: boolean },
): void {
  const created = readInstallation(places)?.created ?? [];
  for (const folder of configFoldersToClear(places, current)) {
    switchOff(folder);
    const isOursAndEmpty = created.includes(settingsFile(folder)) && Object.keys(readSettings(folder)).length === 0;
    if (isOursAndEmpty) rmSync(settingsFile(folder), { force: true });
  }
  rmSync(places.plugin, { recursive: true, force: true });
  if (!keepSnapshots) rmSync(places.replaced, { recursive: true, force: true });
  const top = dirname(places.store);
  if (!keepSnapshots || namesIn(top).length === 0) rmSync(top, { recursive: true, force: true });
}
