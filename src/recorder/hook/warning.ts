// Tells the user, and the model once, what the last rewind left. At all other times the hook says nothing.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { withAuthors } from '../../analysis/recorder/authors.js';
import { recordedRuns, turnEndRuns } from '../../analysis/recorder/journal-runs.js';
import { isOwnWork, leftovers } from '../../analysis/recorder/leftovers.js';
import { isWithin } from '../../model/paths.js';
import { END_OF_TIME } from '../../model/time/bounds.js';
import { quoted } from '../../output/paste.js';
import { sameVersion } from '../../sources/recorder/entries.js';
import { timelineOf } from './rewinds.js';
import type { Session } from './session.js';

export interface Messages {
  screen?: string;
  model?: string;
}

const NAMED_ON_SCREEN = 6;
const NAMED_TO_MODEL = 30;
const LONGEST_NAME = 100;
const ID_LENGTH = 8;

/** `can` says whom this event can reach. A message is due again only when there is a new file to name. */
export function dueMessages(session: Session, can: { screen: boolean; model: boolean }): Messages {
  const { warning, root } = session.state;
  const toScreen = can.screen && warning?.isDueOnScreen;
  const toModel = can.model && warning?.isDueToModel;
  if (!warning || !(toScreen || toModel)) return {};
  const { paths, isCertain } = stillLeft(session, warning.rewindId);
  const hasNews = (known: string[]) => new Set([...known, ...paths]).size > known.length;
  const count = paths.length === 1 ? '1 file' : `${paths.length} files`;
  const messages: Messages = {};

  if (toScreen && hasNews(warning.shown)) {
    const command = `${ccsleuthCommand()} recover ${warning.rewindId.slice(0, ID_LENGTH)} --apply`;
    const what = isCertain ? 'the rewind' : 'what looks like a rewind';
    messages.screen = `${what} left changes in ${count}: ${listOf(root, paths, NAMED_ON_SCREEN)}. To take them back, run: ${command}`;
    warning.shown = [...new Set([...warning.shown, ...paths])];
  }
  if (toModel && hasNews(warning.told)) {
    messages.model =
      `ccsleuth: the user ${isCertain ? 'rewound' : 'seems to have rewound'} this session, but ${count} still ${paths.length === 1 ? 'has' : 'have'} changes ` +
      `from the undone turns: ${listOf(root, paths, NAMED_TO_MODEL)}. ` +
      'Do not build on those changes, and do not revert them unless the user asks.';
    warning.told = [...new Set([...warning.told, ...paths])];
  }
  if (toScreen) warning.isDueOnScreen = false;
  if (toModel) warning.isDueToModel = false;
  return messages;
}

/** The files that the session's own work left, but for those that have been put back since. */
function stillLeft(session: Session, rewindId: string): { paths: string[]; isCertain: boolean } {
  const timeline = timelineOf(session);
  const rewind = timeline.rewinds.find((each) => each.rewindId === rewindId);
  if (!rewind) return { paths: [], isCertain: false };
  const runs = [...recordedRuns(timeline), ...turnEndRuns(timeline)];
  const changes = withAuthors(timeline, runs, timeline.rewinds);
  const until = timeline.timeOf(rewind);
  const left = leftovers(changes, session.state.root, { since: rewind.target.ts, promptsUntil: until, until });
  const paths = [...left]
    .filter(([, onPath]) => onPath.some(isOwnWork))
    .filter(([path, [first]]) => !sameVersion(first?.before ?? null, timeline.versionAt(path, END_OF_TIME) ?? null))
    .map(([path]) => path);
  const isCertain = rewind.sign !== 'files' || timeline.at(timeline.placeOf(rewind.snapshot)).trigger === 'rewind';
  return { paths: paths.sort(), isCertain };
}

/** Whoever names a file chooses these words, so each is quoted and has its control characters spelled out. */
function listOf(root: string, paths: string[], most: number): string {
  const names = paths
    .slice(0, most)
    .map((path) => quoted(shortened(isWithin(root, path) ? path.slice(root.length + 1) : path)));
  return names.join(', ') + (paths.length > most ? ` and ${paths.length - most} more` : '');
}

const shortened = (name: string) => (name.length > LONGEST_NAME ? `...${name.slice(-LONGEST_NAME)}` : name);

/** Someone who runs ccsleuth from a checkout or through npx has no `ccsleuth` on the PATH. */
function ccsleuthCommand(): string {
  const isOnPath = (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, 'ccsleuth')));
  const installedFrom = process.env.CCSLEUTH_MAIN;
  return isOnPath || !installedFrom || !existsSync(installedFrom) ? 'ccsleuth' : `node ${quoted(installedFrom)}`;
}
