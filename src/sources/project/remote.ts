// What a repository is called on its remote, which is the same in every clone.

import { readProjectFile } from './files.js';
import type { Question } from './lookups.js';
import { mainWorktree, repositoryTop } from './repository.js';

const REMOTE = /^\s*\[remote "([^"]+)"\][^[]*?^\s*url\s*=\s*"?([^"\s]+)/gim;
/** The host, with any user name and password before it. */
const SERVER = /^[a-z+]+:\/\/[^/]*|^[^/]*:/i;
const LAST_PART = /(?:^|[/\\])([\w.-]*?\w)(?:\.git|\/\.git)?\/*$/;

/** Only the last part of the address is kept, since the rest can hold a token. */
export const remoteName: Question<string> = {
  name: 'remote-name',
  answer(folder) {
    const top = mainWorktree.answer(folder) ?? repositoryTop.answer(folder);
    const remotes = [...((top && readProjectFile(`${top}/.git/config`)?.text) ?? '').matchAll(REMOTE)];
    const url = (remotes.find(([, name]) => name === 'origin') ?? remotes[0])?.[2] ?? '';
    return LAST_PART.exec(url.replace(SERVER, '').replace(/[?#].*/, ''))?.[1] ?? null;
  },
};
