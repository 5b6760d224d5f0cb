// Tells the user, and the model once, what the last rewind left. At all other times the hook says nothing.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { isWithin } from '../../model/paths.js';
import { quoted } from '../../output/paste.js';
import { type Left, stillLeft } from './left.js';
import type { HookSession } from './session.js';

interface Messages {
  screen?: string;
  model?: string;
}

const NAMED_ON_SCREEN = 6;
const NAMED_TO_MODEL = 30;
const LONGEST_NAME = 100;
const ID_LENGTH = 8;

/** `can` says whom this event can reach. A message is due again only when there is a new file to name. */
export function dueMessages(session: HookSession, can: { screen: boolean; model: boolean }): Messages {
  const { warning, root } = session.state;
  const toScreen = can.screen && warning?.isDueOnScreen;
  const toModel = can.model && warning?.isDueToModel;
  if (!warning || !(toScreen || toModel)) return {};
  const left = stillLeft(session, warning.rewindId);
  if (!left) return {};
  const messages: Messages = {};
  if (toScreen) {
    const named = [...left.paths, ...left.doubtful, ...left.overwritten];
    if (hasNews(warning.shown ?? [], named) || (left.hasGap && warning.shown === null))
      messages.screen = forScreen(left, root, warning.rewindId.slice(0, ID_LENGTH));
    warning.shown = union(warning.shown ?? [], named);
    warning.isDueOnScreen = false;
  }
  if (toModel) {
    if (hasNews(warning.told, left.paths)) messages.model = forModel(left, root);
    warning.told = union(warning.told, left.paths);
    warning.isDueToModel = false;
  }
  return messages;
}

const union = (known: string[], paths: string[]) => [...new Set([...known, ...paths])];
const hasNews = (known: string[], paths: string[]) => union(known, paths).length > known.length;
const countOf = (paths: string[]) => (paths.length === 1 ? '1 file' : `${paths.length} files`);

function forScreen(left: Left, root: string, id: string): string {
  const { paths, doubtful, overwritten, hasGap } = left;
  const lost = `the rewind wiped out work that was not Claude's in ${listOf(root, overwritten, NAMED_ON_SCREEN)}.`;
  const lines = [
    (paths.length + doubtful.length > 0 || hasGap) && leftWords(left, root, id),
    overwritten.length > 0 && `${lost} To check, run: ${ccsleuthCommand()} rewinds ${id}`,
  ];
  return lines.filter(Boolean).join('\n');
}

function leftWords({ paths, doubtful, hasGap, isCertain }: Left, root: string, id: string): string {
  const what = isCertain ? 'the rewind' : 'what looks like a rewind';
  const listed = (all: string[]) => `changes in ${countOf(all)}: ${listOf(root, all, NAMED_ON_SCREEN)}`;
  const command = ccsleuthCommand();
  const doubt = doubtful.length > 0 ? listed(doubtful) : 'changes that the recorder missed';
  const check = `To check, run: ${command} rewinds ${id}`;
  if (paths.length === 0) return `${what} may have left ${doubt}. ${check}`;
  const warning = `${what} left ${listed(paths)}. To take them back, run: ${command} recover ${id} --apply`;
  return doubtful.length > 0 || hasGap ? `${warning}\nIt may also have left ${doubt}. ${check}` : warning;
}

const forModel = ({ paths, isCertain }: Left, root: string) =>
  `ccsleuth: the user ${isCertain ? 'rewound' : 'seems to have rewound'} this session, but changes from the undone ` +
  `turns remain in ${countOf(paths)}: ${listOf(root, paths, NAMED_TO_MODEL)}. ` +
  'Do not build on those changes, and do not revert them unless the user asks.';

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
