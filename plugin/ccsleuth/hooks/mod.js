// Runs inside Claude Code, on versions that have mods. No hook fires for a rewind, so this reports one as it happens.
// It only watches: every event goes on unchanged, whatever fails here.
import { hookCommand } from './start.js';

let isDialogOpen = false;
let announcedSession = null;

/** Hands an event to the hook program, and shows the line that it answers with. */
async function report($, event, more) {
  try {
    const payload = { hook_event_name: event, session_id: await $.session.id(), cwd: await $.session.root(), ...more };
    const { stdout } = await $.process.run(hookCommand($.plugin.root), {
      stdin: JSON.stringify(payload),
    });
    if (stdout) await $.ui.log(stdout);
  } catch {
    // The hooks notice the rewind by the end of the next turn.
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

export function register(on) {
  // The files are restored inside `next`. A load with only an id is a resume, and with only messages a fork.
  on('session.load', async ($, event, next) => {
    const target = event.id && event.messages ? await firstDropped($, event.messages) : undefined;
    if (target === undefined) return next(event);
    await report($, 'ModDialogOpened', {});
    isDialogOpen = false;
    const result = await next(event);
    if (!result?.skip) await report($, 'ModRewound', { target });
    return result;
  });

  // "Restore code" loads nothing. All that shows is a dialog, with the files different after it.
  on('session.state', async ($, event, next) => {
    const wasOpen = isDialogOpen;
    isDialogOpen = event.waitingFor === 'dialog open';
    if (isDialogOpen !== wasOpen) await report($, isDialogOpen ? 'ModDialogOpened' : 'ModDialogClosed', {});
    else if (event.status === 'idle' && announcedSession !== (await $.session.id())) {
      announcedSession = await $.session.id();
      await report($, 'ModReady', {});
    }
    return next(event);
  });
}
