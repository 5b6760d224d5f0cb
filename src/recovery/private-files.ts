// Git, the disk and the recorder hold files that Claude was never shown, and Claude may read what ccsleuth prints.

import { posix } from 'node:path';
import type { ProjectRecords } from '../contents/project-records.js';
import { looksSecret } from '../model/change.js';
import { folderPath } from '../model/paths.js';
import { matcherOf } from '../model/pattern.js';
import type { RecalledCall } from '../session/calls/recalled-call.js';
import { deniedReads } from '../sources/project/hooks.js';

/** Returns a test for whether a diff of a file holds something that must not be printed unasked. */
export function privacyTest(records: ProjectRecords, configFolders: string[]): (path: string, diff: string) => boolean {
  const { project, gitOf, history } = records.sources;
  const settings = [
    { path: `${project}/.claude/settings.json`, root: project },
    { path: `${project}/.claude/settings.local.json`, root: project },
    ...configFolders.map(folderPath).map((root) => ({ path: posix.join(root, 'settings.json'), root })),
  ];
  const denied = settings.flatMap(({ path, root }) => deniedReads(path, root, project)).map(matcherOf);
  return (path, diff) => {
    const isPrivate = looksSecret(path) || denied.some((matches) => matches(path)) || gitOf(path)?.isIgnored(path);
    if (!isPrivate) return false;
    const calls = [
      ...records.readersOf(path),
      ...[...history.changesTo(path), ...history.changesAround(path)].flatMap((change) => records.callOf(change) ?? []),
    ];
    const shown = calls.flatMap((call) => textsOf(call, path)).join('\n');
    const lines = diff.split('\n').filter((line) => /^[ +-]/.test(line) && !/^(?:---|\+\+\+) /.test(line));
    return diff.includes('GIT binary patch') || !lines.every((line) => shown.includes(line.slice(1).trim()));
  };
}

function textsOf(call: RecalledCall, path: string): (string | null | undefined)[] {
  const { edit, shown, output } = call.record ?? {};
  const hunks = call.diffOf(path)?.hunks ?? [];
  return [
    ...[call.command, output, shown?.text, edit?.original, edit?.written],
    ...(edit?.replacements ?? []).flatMap(({ old, fresh }) => [
      old,
      fresh,
      edit?.original?.replaceAll(old, () => fresh),
    ]),
    ...hunks.flatMap((hunk) => hunk.lines),
  ];
}
