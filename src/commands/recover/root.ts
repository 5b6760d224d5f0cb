// Where a session's project is now, if it is no longer where the records say.

import { posix } from 'node:path';
import type { Archive } from '../../archive/queries.js';
import { Failure } from '../../failure.js';
import { isFolder } from '../../sources/project/files.js';
import { type Relocation, relocationTo } from '../../sources/project/relocation.js';
import { repositoryTop } from '../../sources/project/repository.js';

function fitOf(archive: Archive, session: string, folder: string) {
  const rows = archive.query<{ project: string; path: string | null }>('recover-session-files', { id: session });
  const project = rows[0]?.project ?? '';
  return {
    project,
    ...relocationTo(
      folder,
      repositoryTop.answer(folder) ?? folder,
      project,
      rows.flatMap(({ path }) => path ?? []),
    ),
  };
}

export function relocationFor(archive: Archive, session: string, root: string): Relocation {
  if (!isFolder(root)) throw new Failure(`--root ${root}: no such folder.`);
  return fitOf(archive, session, root).found;
}

/** The project that the user is in, if it has the name of the session's or at least half of its files. */
export function evidentRoot(archive: Archive, session: string, cwd: string): string | null {
  const isEvident = (folder: string) => {
    const { project, share } = fitOf(archive, session, folder);
    return share >= 0.5 || posix.basename(project) === posix.basename(folder);
  };
  return [repositoryTop.answer(cwd) ?? cwd, cwd].find(isEvident) ?? null;
}
