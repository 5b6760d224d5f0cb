// A home folder as a release left it, kept as one JSON file: each path with its mode and its `text` or `base64`.
// The stored formats hold absolute paths and times, so those are changed when the folder moves. Nothing else is.
import { createHash } from 'node:crypto';
import { chmodSync, lstatSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DATA_FOLDER } from '../support/home.js';
import { put } from '../support/session.js';

const STORED_HOME = '/home/ann';
const STORED_DATA_FOLDER = '.local/share/ccsleuth';
const TIMES = /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z/g;

/** Every way in which the home is spelled: itself, in the name of a transcripts' folder, and in the project's hash. */
const spellingsOf = (home) => [
  home,
  home.replace(/[^a-zA-Z0-9]/g, '-'),
  createHash('sha1').update(`${home}/shop`).digest('hex').slice(0, 16),
];

function moved(files, from, to) {
  const [before, after] = [spellingsOf(from), spellingsOf(to)];
  const respell = (text) => before.reduce((result, old, index) => result.replaceAll(old, after[index]), text);
  const result = JSON.parse(respell(JSON.stringify(files)));
  // The hook notes how many bytes of the transcript it has read, and paths of another length move that place.
  for (const path of Object.keys(files).filter((each) => /hook-states\/./.test(each))) {
    const { transcript, offset } = JSON.parse(files[path].text);
    const read = Buffer.from(files[transcript.slice(from.length + 1)].text).toString('utf8', 0, offset);
    result[path].text = result[path].text.replace(`"offset":${offset}`, `"offset":${Buffer.byteLength(respell(read))}`);
  }
  return result;
}

/** Puts the fixture into `home`, as if its last record had been written a minute ago. */
export function unpackHome(fixture, home) {
  const stored = readFileSync(new URL(fixture, import.meta.url), 'utf8');
  const shift = Date.now() - 60_000 - Math.max(...(stored.match(TIMES) ?? []).map(Date.parse));
  const current = stored.replace(TIMES, (time) => new Date(Date.parse(time) + shift).toISOString());
  const files = JSON.parse(current.replaceAll(STORED_DATA_FOLDER, DATA_FOLDER));
  for (const [name, { mode, text, base64 }] of Object.entries(moved(files, STORED_HOME, home))) {
    const path = join(home, name);
    if (text === undefined && base64 === undefined) mkdirSync(path, { recursive: true });
    else put(path, text ?? Buffer.from(base64, 'base64'));
    chmodSync(path, mode);
  }
}

/** Gives the text of a new fixture, with everything under these folders of `home`. */
export function packHome(home, folders) {
  const names = folders.flatMap((folder) => [
    folder,
    ...readdirSync(join(home, folder), { recursive: true }).map((name) => join(folder, name)),
  ]);
  const entryOf = (path) => {
    const stats = lstatSync(path);
    const mode = (stats.mode & 0o777).toString(8);
    if (stats.isDirectory()) return { mode };
    const bytes = readFileSync(path);
    const isText = Buffer.from(bytes.toString()).equals(bytes);
    return isText ? { mode, text: bytes.toString() } : { mode, base64: bytes.toString('base64') };
  };
  const files = Object.fromEntries(names.sort().map((name) => [name, entryOf(join(home, name))]));
  return `${JSON.stringify(moved(files, home, STORED_HOME), null, 1)}\n`;
}
