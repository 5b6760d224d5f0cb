// Tells the user, and the model once, what the last rewind left. At all other times the hook says nothing.
import { plural, shortId } from '../../output/words.js';
import { ccsleuthCommand } from './command.js';
import { type Left, stillLeft } from './left.js';
import { listOf } from './names.js';
import type { HookSession } from './session.js';

interface Messages {
  screen?: string;
  model?: string;
}

const NAMED = 30;

/** `can` says whom this event can reach. A message is due again only when there is a new file to name. */
export function dueMessages(session: HookSession, can: { screen: boolean; model: boolean }): Messages {
  const { warning } = session.state;
  const toScreen = can.screen && warning?.isDueOnScreen;
  const toModel = can.model && warning?.isDueToModel;
  if (!warning || !(toScreen || toModel)) return {};
  const left = stillLeft(session, warning.rewindId);
  if (!left) return {};
  const messages: Messages = {};
  if (toScreen) {
    const named = [...left.paths, ...left.doubtful, ...left.overwritten];
    if (hasNews(warning.shown ?? [], named) || (left.hasGap && warning.shown === null))
      messages.screen = forScreen(left, shortId(warning.rewindId));
    warning.shown = union(warning.shown ?? [], named);
    warning.isDueOnScreen = false;
  }
  if (toModel) {
    const named = [...left.paths, ...(left.putBack ?? [])];
    if (hasNews(warning.told, named)) messages.model = forModel(left);
    warning.told = union(warning.told, named);
    warning.isDueToModel = false;
  }
  return messages;
}

const union = (known: string[], paths: string[]) => [...new Set([...known, ...paths])];
const hasNews = (known: string[], paths: string[]) => union(known, paths).length > known.length;

/** The commands have `--yes`, because one that is typed with `!` has no terminal to ask on. */
function forScreen({ project, paths, doubtful, overwritten, putBack, hasGap, isCertain }: Left, id: string): string {
  const command = ccsleuthCommand();
  const what = isCertain ? 'the rewind' : 'what looks like a rewind';
  const harms = [
    paths.length > 0 && `left changes in ${counted(project, paths)}`,
    overwritten.length > 0 && `wiped out work that was not Claude's in ${counted(project, overwritten)}`,
  ].filter(Boolean);
  const doubt = doubtful.length > 0 ? `changes in ${counted(project, doubtful)}` : 'changes that the recorder missed';
  const mayHave = harms.length > 0 ? 'It may also have' : `${what} may have`;
  const next = putBack
    ? `To see why, and what can be done, run: ${command} recover ${id}`
    : `To put that right, run: ${command} recover ${id} --apply --yes`;
  return [
    harms.length > 0 && `${what} ${harms.join(', and ')}. ${next}`,
    (doubtful.length > 0 || hasGap) && `${mayHave} left ${doubt}. To check, run: ${command} rewinds ${id}`,
  ]
    .filter(Boolean)
    .join('\n');
}

function forModel({ project, paths, putBack, isCertain }: Left): string {
  return [
    `ccsleuth: the user ${isCertain ? 'rewound' : 'seems to have rewound'} this session.`,
    putBack &&
      putBack.length > 0 &&
      `At their request, the changes of the undone work were taken out of ${counted(project, putBack)}. ` +
        'Read those again before you rely on them.',
    paths.length > 0 &&
      `Changes from the undone work remain in ${counted(project, paths)}. ` +
        'Do not build on those changes, and do not revert them unless the user asks.',
  ]
    .filter(Boolean)
    .join(' ');
}

const counted = (project: string, paths: string[]) =>
  `${plural(paths.length, 'file')}: ${listOf(project, paths, NAMED)}`;
