// Names leave the machine even without --with-text. A transcript can hold anything where a name belongs, such as a
// whole command as the name of a tool that the model made up. So a name leaves only if it looks like one.
import { createHash } from 'node:crypto';
import { homedir } from 'node:os';
import { folderPath } from '../../model/paths.js';

/** The stand-in differs for each text, so that sums by name and joins by id stay right. */
const standIn = (text: string) => `hidden-${createHash('sha256').update(text).digest('hex').slice(0, 16)}`;

const onlyIf = (shape: RegExp) => (text: string) => (shape.test(text) ? text : standIn(text));

/** An id, a time, a version, or the name of a skill or a type of agent. */
export const plainName = onlyIf(/^[\p{L}\p{N}_.:@+-]{0,128}$/u);

/** The API allows no other characters in the name of a tool. `!` stands for a command that the user ran. */
export const toolName = onlyIf(/^(?:[\w-]{0,128}|!)$/);

/** A gateway's model has slashes in its name, as in `anthropic/claude-opus-5`, but does not start as a path does. */
export const modelName = onlyIf(/^(?![a-z]:\/)[\w<][\w.:@+/<>[\]-]{0,255}$/i);

const HOME = /(?:\/(?:home|users)\/[^/]+|^\/root)$/i;
/** Claude Code names its own folders after a whole path, as in `-home-ann-shop` or `C--Users-ann-shop`. */
const SPELLS_A_PATH = /^(?:-|[A-Z]--)|\\/;

/** The last part of a path, unless that is a user's name or spells out another path. */
export function folderName(path: string): string {
  if (HOME.test(path) || path === folderPath(homedir())) return '~';
  const name = path.slice(path.lastIndexOf('/') + 1);
  if (name === '') return 'unknown';
  return SPELLS_A_PATH.test(name) ? standIn(name) : name;
}
