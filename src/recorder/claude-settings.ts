// The entries in Claude Code's own files that switch the plugin on. Everything else in those files stays as it is.
import { existsSync, readFileSync, realpathSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Failure } from '../failure.js';
import { isObject, type Json, object } from '../sources/records/fields.js';
import { readJson, replaceFile } from './store/files.js';

const MARKETPLACE = 'ccsleuth';
const PLUGIN = 'ccsleuth@ccsleuth';

export const settingsFile = (configFolder: string): string => join(configFolder, 'settings.json');

/** These are all that Claude Code needs. It finds the folder and notes it elsewhere when it next starts. */
export const entriesFor = (pluginFolder: string) => [
  {
    section: 'extraKnownMarketplaces',
    key: MARKETPLACE,
    value: { source: { source: 'directory', path: pluginFolder } },
  },
  { section: 'enabledPlugins', key: PLUGIN, value: true },
];

export function readSettings(configFolder: string): Json {
  const file = settingsFile(configFolder);
  let settings: unknown;
  try {
    settings = JSON.parse((existsSync(file) && new TextDecoder().decode(readFileSync(file)).trim()) || '{}');
  } catch (error) {
    throw new Failure(`Cannot read ${file}: ${(error as Error).message}\nNothing was changed.`);
  }
  const isSection = ({ section }: { section: string }) => isObject(object(settings)[section] ?? {});
  if (!isObject(settings) || !entriesFor('').every(isSection))
    throw new Failure(`${file} does not have the shape of Claude Code's settings. Nothing was changed.`);
  return settings;
}

export const isSwitchedOn = (settings: Json, pluginFolder: string): boolean =>
  entriesFor(pluginFolder).every(
    ({ section, key, value }) => JSON.stringify(object(settings[section])[key]) === JSON.stringify(value),
  );

export const isMentioned = (settings: Json): boolean =>
  entriesFor('').some(({ section, key }) => key in object(settings[section]));

export function switchOn(configFolder: string, pluginFolder: string): void {
  const settings = readSettings(configFolder);
  if (isSwitchedOn(settings, pluginFolder)) return;
  for (const { section, key, value } of entriesFor(pluginFolder))
    settings[section] = { ...object(settings[section]), [key]: value };
  rewrite(settingsFile(configFolder), settings);
  // Claude Code would go on using the folder that it noted for an earlier install.
  dropNotes(configFolder);
}

export function switchOff(configFolder: string): void {
  const settings = readSettings(configFolder);
  if (isMentioned(settings)) {
    for (const { section, key } of entriesFor('')) {
      const entries = object(settings[section]);
      if (key in entries && Object.keys(entries).length === 1) delete settings[section];
      else delete entries[key];
    }
    rewrite(settingsFile(configFolder), settings);
  }
  dropNotes(configFolder);
}

/** What Claude Code itself wrote down or copied when it loaded the plugin. */
function dropNotes(configFolder: string): void {
  const folder = join(configFolder, 'plugins');
  const marketplaces = object(readJson(join(folder, 'known_marketplaces.json')));
  if (MARKETPLACE in marketplaces) {
    delete marketplaces[MARKETPLACE];
    rewrite(join(folder, 'known_marketplaces.json'), marketplaces);
  }
  const installed = object(readJson(join(folder, 'installed_plugins.json')));
  if (PLUGIN in object(installed.plugins)) {
    delete object(installed.plugins)[PLUGIN];
    rewrite(join(folder, 'installed_plugins.json'), installed);
  }
  for (const own of [join('cache', MARKETPLACE), join('data', PLUGIN.replace('@', '-'))])
    rmSync(join(folder, own), { recursive: true, force: true });
}

/** Keeps the file's indentation, its mode, and its being a link into a folder of dotfiles. */
function rewrite(file: string, content: Json): void {
  const exists = existsSync(file);
  const old = exists ? readFileSync(file, 'utf8') : '\n';
  const indent = /^[ \t]+/m.exec(old)?.[0] ?? '  ';
  const json = JSON.stringify(content, null, indent) + (old.endsWith('\n') ? '\n' : '');
  replaceFile(exists ? realpathSync(file) : file, json, exists ? statSync(file).mode : undefined);
}
