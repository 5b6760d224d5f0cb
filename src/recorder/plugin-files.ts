// The files of the plugin as they are installed on this machine, which decides how the hook is started.
//
// Where there is a /bin/sh, ccsleuth-hook.sh starts it. Only a script can outlive the Node that installed it, which
// Homebrew and nvm remove at an upgrade, and keep NODE_OPTIONS from it. Windows has no shell to count on, and keeps Node
// in one place, so there Claude Code starts Node itself. That takes Claude Code 2.1.139.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { bundled } from '../package.js';
import type { RecorderPlaces } from '../sources/recorder/places.js';
import type { Installer } from './installation.js';

/** By path within the plugin's folder, each after the files that it needs. */
type PluginFiles = Map<string, Buffer>;

const HOOK_FOLDER = join('ccsleuth', 'hook');
const HOOK_MAIN = join(HOOK_FOLDER, 'main.js');
const EVENTS_FOLDER = join('ccsleuth', 'hooks');

/**
 * Stands in for ccsleuth-hook.sh. A session that is open during an uninstall goes on calling the hook, and would show a
 * failure at every call. Reports know the recorder's hook by the comment.
 */
const RUN_IF_THERE =
  'process.env.CCSLEUTH_MAIN = process.argv.pop(); try { require(process.argv[1]) } catch {} // ccsleuth-hook';

export const hasShell = (): boolean => process.platform !== 'win32' && existsSync('/bin/sh');

export function pluginFiles(places: RecorderPlaces, installer: Installer, withShell = hasShell()): PluginFiles {
  const hook = filesIn(bundled('dist/hook'), HOOK_FOLDER);
  const files = new Map([
    ...hook.filter(([name]) => name !== HOOK_MAIN),
    ...hook.filter(([name]) => name === HOOK_MAIN),
    [join('ccsleuth', 'places.sh'), placesForScript(places, installer)],
    ...filesIn(bundled('plugin'), '.'),
  ]);
  if (!withShell) startWithoutShell(files, places, installer);
  return files;
}

function filesIn(source: string, destination: string): [string, Buffer][] {
  const names = readdirSync(source, { recursive: true, encoding: 'utf8' });
  const files = names.filter((name) => statSync(join(source, name)).isFile());
  return files.map((name) => [join(destination, name), readFileSync(join(source, name))]);
}

const forSh = (word: string) => `'${word.replaceAll("'", "'\\''")}'`;

function placesForScript(places: RecorderPlaces, { node, main }: Installer): Buffer {
  const variables = { CCSLEUTH_NODE: node, CCSLEUTH_DATA: places.data, CCSLEUTH_MAIN: main };
  const lines = Object.entries(variables).map(([name, value]) => `export ${name}=${forSh(value)}\n`);
  return Buffer.from(lines.join(''));
}

function startWithoutShell(files: PluginFiles, places: RecorderPlaces, { node, main }: Installer): void {
  const args = ['--eval', RUN_IF_THERE, join(places.plugin, HOOK_MAIN), places.data, main];
  for (const [name, content] of files) {
    if (dirname(name) !== EVENTS_FOLDER || !name.endsWith('.json')) continue;
    const events = JSON.parse(String(content), (_, value) =>
      value?.type === 'command' ? { ...value, command: node, args } : value,
    );
    files.set(name, Buffer.from(JSON.stringify(events, null, 2)));
  }
  const forMod = `export const hookCommand = () => ${JSON.stringify([node, ...args])};\n`;
  files.set(join(EVENTS_FOLDER, 'start.js'), Buffer.from(forMod));
}
