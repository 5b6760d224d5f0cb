// Puts a copy of the plugin and the hook in the data folder, where no upgrade or move of ccsleuth can break it.
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { bundled } from '../package.js';
import { findProgram } from '../sources/files/programs.js';
import type { RecorderPlaces } from '../sources/recorder/places.js';
import { readSettings, settingsFile, switchOff, switchOn } from './claude-settings.js';
import { namesIn, readJson, replaceFile } from './store/files.js';

/** What `uninstall` must take back. One data folder can serve several of Claude Code's config folders. */
interface Installation {
  installedAt: string;
  configFolders: string[];
  /** Settings files that did not exist before. */
  created: string[];
}

const noteFile = (places: RecorderPlaces) => join(places.plugin, 'installation.json');

export const readInstallation = (places: RecorderPlaces): Installation | null => readJson(noteFile(places));

function filesOf(source: string, destination: string): [string, Buffer][] {
  const names = readdirSync(source, { recursive: true, encoding: 'utf8' });
  const files = names.filter((name) => statSync(join(source, name)).isFile());
  return files.map((name) => [join(destination, name), readFileSync(join(source, name))]);
}

/** By path within the installed folder. */
function shippedFiles(): Map<string, Buffer> {
  const shipped = new Map([...filesOf(bundled('dist/hook'), 'ccsleuth/hook'), ...filesOf(bundled('plugin'), '.')]);
  const shell = process.platform === 'win32' ? gitBashShell() : undefined;
  if (shell) {
    const mod = join('ccsleuth', 'hooks', 'mod.js');
    shipped.set(mod, Buffer.from(String(shipped.get(mod)).replace("'/bin/sh'", () => JSON.stringify(shell))));
  }
  return shipped;
}

/** Git for Windows puts its `cmd` folder on the PATH, or inside Git Bash its `mingw64/bin`. Neither holds the shell. */
function gitBashShell(): string | undefined {
  const git = findProgram('git')?.file;
  const nearGit = git ? ['..', '../..'].map((up) => join(dirname(git), up, 'bin', 'sh.exe')) : [];
  return nearGit.find((file) => existsSync(file)) ?? findProgram('sh')?.file;
}

/** How the installed copy compares with the one that this ccsleuth ships. */
export function stateOfCopy(places: RecorderPlaces): 'incomplete' | 'different' | 'same' {
  const files = [...shippedFiles()].map(([name, content]) => ({ file: join(places.plugin, name), content }));
  const isWhole = ['ccsleuth-hook.sh', 'places.sh', 'hook/main.js'].every((name) =>
    existsSync(join(places.plugin, 'ccsleuth', name)),
  );
  if (!isWhole) return 'incomplete';
  return files.every(({ file, content }) => existsSync(file) && content.equals(readFileSync(file)))
    ? 'same'
    : 'different';
}

const forSh = (word: string) => `'${word.replaceAll("'", "'\\''")}'`;

export function install(places: RecorderPlaces, configFolder: string): void {
  // Each file is replaced in one step, since a running session may be using it.
  for (const [name, content] of shippedFiles()) replaceFile(join(places.plugin, name), content);
  const variables = {
    CCSLEUTH_NODE: process.execPath,
    CCSLEUTH_DATA: places.data,
    CCSLEUTH_MAIN: bundled('dist/main.js'),
  };
  const lines = Object.entries(variables).map(([name, value]) => `export ${name}=${forSh(value)}\n`);
  replaceFile(join(places.plugin, 'ccsleuth', 'places.sh'), lines.join(''));

  const earlier = readInstallation(places);
  const settings = settingsFile(configFolder);
  const installation: Installation = {
    installedAt: earlier?.installedAt ?? new Date().toISOString(),
    configFolders: [...new Set([...(earlier?.configFolders ?? []), configFolder])],
    created: [...(earlier?.created ?? []), ...(existsSync(settings) ? [] : [settings])],
  };
  replaceFile(noteFile(places), JSON.stringify(installation));
  switchOn(configFolder, places.plugin);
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
