// Runs inside Claude Code, on versions that have mods. No hook fires for a rewind, so this reports one as it happens,
// and asks what to do about the files that Claude Code's own restore misses. Whatever fails here, the rewind goes ahead.
import { hookCommand } from './start.js';

/** Putting a large folder back takes longer than Claude Code gives a program by default. */
const LONGEST_RESTORE_MS = 10 * 60 * 1000;
const LONGEST_REPORT_MS = 30 * 1000;

let isDialogOpen = false;
/** A rewind or our own question is under way. The dialogs that come and go meanwhile are no news. */
let isBusy = false;
let announcedSession = null;
/** A rewind that Claude Code has begun, and that the hook program has not heard of. Esc can stop this mod half way. */
let unreported = null;

/** Hands an event to the hook program, and shows the line that it answers with. Null if that fails. */
async function report($, event, more = {}) {
  try {
    const payload = { hook_event_name: event, session_id: await $.session.id(), cwd: await $.session.root(), ...more };
    const { stdout } = await $.process.run(hookCommand($.plugin.root), {
      stdin: JSON.stringify(payload),
      timeoutMs: more.restores ? LONGEST_RESTORE_MS : LONGEST_REPORT_MS,
    });
    const reply = JSON.parse(stdout || '{}');
    if (reply.line) await $.ui.log(reply.line);
    return reply;
  } catch {
    // The hooks notice the rewind by the end of the next turn.
    return null;
  }
}

/** Gives 'restore', 'leave' or 'cancel'. Words that the user typed are no yes. */
async function ask($, { text, options }) {
  try {
    return (await $.ui.ask(text, { header: 'ccsleuth', options })) === options[0] ? 'restore' : 'leave';
  } catch (error) {
    // That is how Esc shows. A dialog that cannot be drawn must not stand in the way of every rewind.
    return /no answer/.test(error?.message) ? 'cancel' : 'leave';
  }
}

/** The id of the first message that the rewind takes away. Null when it takes all, undefined when it takes none. */
async function firstDropped($, kept) {
  try {
    if (kept.length === 0) return null;
    const dropped = await $.session.messages({ after: kept.at(-1).handle });
    return dropped.find((message) => message.role === 'user')?.uuid;
  } catch {
    return undefined;
  }
}

async function whileBusy(work) {
  isBusy = true;
  try {
    return await work();
  } finally {
    isBusy = false;
    isDialogOpen = false;
  }
}

async function rewind($, event, next, target) {
  // After `next` the old prompt is back in the input box, where Enter would send it again.
  const question = (await report($, 'ModWillRewind', { target }))?.question;
  const answer = question ? await ask($, question) : 'leave';
  if (answer === 'cancel') return { skip: 'nothing was changed' };
  // The user may have saved a file while the question was open.
  if (question) await report($, 'ModDialogOpened');
  unreported = { target, kept: event.messages };
  // Claude Code restores its own files in here.
  const result = await next(event);
  if (result?.skip || (await report($, 'ModRewound', { target, restores: answer === 'restore' }))) unreported = null;
  return result;
}

/** Once the session has gone on, the hooks find the rewind in the transcript. */
async function reportLate($, { status }) {
  const { target, kept } = unreported;
  unreported = null;
  if (status !== 'idle') return;
  const wasRewound = kept.length === 0 ? (await $.session.messages()).length === 0 : !(await firstDropped($, kept));
  if (wasRewound) await report($, 'ModRewound', { target });
}

/** "Restore code" loads nothing. All that shows is a dialog, with the files different after it. */
async function afterDialog($) {
  const reply = await report($, 'ModDialogClosed');
  if (!reply?.question) return;
  const answer = await whileBusy(() => ask($, reply.question));
  await report($, 'ModAnswered', { rewindId: reply.rewindId, restores: answer === 'restore' });
}

export function register(on) {
  on('session.load', async ($, event, next) => {
    // A load with only an id is a resume, and with only messages a fork.
    const target = event.id && event.messages ? await firstDropped($, event.messages) : undefined;
    return target === undefined ? next(event) : whileBusy(() => rewind($, event, next, target));
  });

  on('session.state', async ($, event, next) => {
    if (isBusy) return next(event);
    const wasOpen = isDialogOpen;
    isDialogOpen = event.waitingFor === 'dialog open';
    if (unreported) await reportLate($, event);
    else if (isDialogOpen && !wasOpen) await report($, 'ModDialogOpened');
    else if (wasOpen && !isDialogOpen) await afterDialog($);
    else if (event.status === 'idle' && announcedSession !== (await $.session.id())) {
      announcedSession = await $.session.id();
      await report($, 'ModReady');
    }
    return next(event);
  });
}
