// Sessions described only by how much they used.
import { Session } from '../support/session.js';

let serial = 0;

/** A session with one prompt for each entry of `turns`, which says how many turns it took. */
export function sessionOf(turns, options = {}) {
  const session = new Session(`usage ${serial++}`, { checkpoints: false, ...options });
  for (const count of turns) {
    session.prompt('Tidy the checkout page');
    for (let turn = 0; turn < count; turn++) session.reply();
  }
  return session;
}

export const several = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** A million output tokens a turn, so that a turn on the default model costs $25. */
export const DEAR = { input_tokens: 0, output_tokens: 1_000_000 };

/**
 * Two sessions a day from 1 September 2026. From day `shiftOn` (0 is the first) a new client turns Bash-first on,
 * edits move to Bash and prompts take twice the turns.
 */
export function dailyWork({ days, shiftOn = Infinity, ...options }) {
  return several(2 * days, (index) => {
    const day = Math.floor(index / 2);
    const shifted = day >= shiftOn;
    const start = new Date(Date.UTC(2026, 8, 1 + day, 9 + (index % 2))).toISOString();
    const version = shifted ? '2.1.358' : '2.1.300';
    const session = sessionOf([], { start, version, bashFirst: shifted, ...options });
    for (let prompt = 0; prompt < 5; prompt++) {
      session.prompt('Tidy the checkout page');
      if (shifted) session.bash('sed -i s/old/new/ cart.js');
      else session.write('cart.js', 'old');
      const turns = (2 + ((index * 7 + prompt * prompt) % 3)) * (shifted ? 2 : 1);
      for (let turn = 1; turn < turns; turn++) session.reply();
    }
    return session;
  });
}
