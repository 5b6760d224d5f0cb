// A command does not say whether a path was a file or a folder when it ran, so that is judged by its name.
import { posix } from 'node:path';
import type { Call } from '../shell/call.js';
import { UNKNOWN } from '../trace/text.js';

const FOLDER_EXTENSION = /\.(?:d|app|git|egg-info|xcodeproj|xcworkspace|framework|\d+)$/;
const FILE_NAME =
  /^(?:[A-Z]\w*file|[A-Z]{4,}|\.\w+(?:rc|ignore|config|attributes|keep|modules)|\.env|\.DS_Store|\.[\w-]+-versions?|gradlew)$/;

export const hasExtension = (path: string): boolean => /[^/.]\.[\w-]+$/.test(path) && !FOLDER_EXTENSION.test(path);

export function isSurelyFolder({ shell, trace }: Call, word: string): boolean {
  return /(?:^|\/)\.{0,2}$/.test(word) || trace.files.isFolder(shell.resolve(word));
}

export function seemsFile(call: Call, word: string): boolean {
  if (call.trace.files.isFile(call.shell.resolve(word))) return true;
  return (hasExtension(word) || FILE_NAME.test(posix.basename(word))) && !isSurelyFolder(call, word);
}

export const inHome = ({ shell }: Call, name: string): string => `${shell.lookUp('HOME')?.[0] ?? UNKNOWN}/${name}`;
