// Which folder is recorded for a session.
import { attempt } from '../../attempt.js';
import { folderPath, isWithin } from '../../model/paths.js';
import { repositoryTop } from '../../sources/project/repository.js';
import { git, linesOf } from '../../sources/recorder/git.js';
import { LARGE_PROJECT_FILES } from './limits.js';

const LISTING_MS = 1000;

/**
 * Commands reach the whole repository from a subfolder, so all of it is recorded, unless that would cost the snapshot
 * after each call. A subfolder that the repository ignores is a project of its own.
 */
export function rootToRecord(start: string, data: string): string {
  const top = repositoryTop.answer(start);
  if (top === null || top === start || isWithin(top, folderPath(data))) return start;
  const args = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'];
  const files = attempt(() => linesOf(git(args, { cwd: top, timeout: LISTING_MS }), '\0')) ?? [];
  const isPart = files.some((file) => isWithin(start, `${top}/${file}`));
  return isPart && files.length <= LARGE_PROJECT_FILES ? top : start;
}
