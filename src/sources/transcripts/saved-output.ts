// A record holds only the start of a long output. Claude Code saves all of it in a file in the session's folder.
import { realpathSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { attempt } from '../../attempt.js';
import type { KeptFiles } from '../kept/places.js';
import { contentTexts, integer, type Json, text } from '../records/fields.js';
import { SAVED_RESULTS, sessionFolderOf } from './layout.js';

export interface SavedOutput {
  text: string;
  /** Nothing in the record suggests that the file was cut short or changed since. */
  isWhole: boolean;
}

/** Is given a `tool_result` block, and the `toolUseResult` of its record. */
export type SavedOutputReader = (block: Json, result: Json) => SavedOutput | null;

const NOTICE = /^<persisted-output>\n.*? saved to: (.+)/;
/** The rest of the path is that of the machine it came from. No name here can lead out of the folder. */
const SESSION_AND_NAME = /([\w-]+)[\\/]tool-results[\\/]([\w-][\w.-]*)$/;
const MOST_BYTES = 128 * 1024 * 1024;

export function savedOutputReader(kept: KeptFiles, transcript: string): SavedOutputReader {
  const ownFolder = sessionFolderOf(transcript);
  return (block, result) => {
    const [shown = ''] = contentTexts(block.content);
    const recorded = text(result.persistedOutputPath) ?? NOTICE.exec(shown)?.[1] ?? '';
    const [, session, name] = SESSION_AND_NAME.exec(recorded) ?? [];
    if (!session || !name) return null;
    // A fork's records name the files of its parent.
    const bytes = [join(dirname(ownFolder), session), ownFolder]
      .map((folder) => attempt(() => readSaved(kept, join(folder, SAVED_RESULTS, name))))
      .find((found) => found !== undefined);
    if (!bytes) return null;
    const whole = bytes.toString();
    const size = integer(result.persistedOutputSize) ?? bytes.length;
    return { text: whole, isWhole: size === bytes.length && whole.includes(recordedStart(shown, result)) };
  };
}

/** In someone else's evidence, a link could lead to any file on this machine. */
function readSaved(kept: KeptFiles, original: string): Buffer | undefined {
  const location = kept.locate(original);
  if (location === undefined || (location === original && realpathSync(original) !== original)) return undefined;
  const stats = statSync(location);
  return stats.isFile() && stats.size <= MOST_BYTES ? kept.read(location) : undefined;
}

/** Without its last line, which may be cut anywhere. */
function recordedStart(shown: string, result: Json): string {
  const start =
    text(result.stdout) ?? /^Preview .*\n([\s\S]*?)\n(?:\.\.\.\n)?<\/persisted-output>/m.exec(shown)?.[1] ?? '';
  return start.slice(0, Math.max(0, start.lastIndexOf('\n')));
}
