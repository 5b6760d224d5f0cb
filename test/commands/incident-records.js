// Records that the incident tests add to a `Session`.

export const say = (session, text) => session.reply({ content: [{ type: 'text', text }] });

export const typeInMidTurn = (session, prompt) =>
  session.add({ type: 'attachment', attachment: { type: 'queued_command', prompt, commandMode: 'prompt' } });

/** The line of the first record that holds `text`. */
export const lineOf = (session, text) =>
  session.records.findIndex((record) => JSON.stringify(record).includes(text)) + 1;

/** A token of the right shape that is nobody's. */
export const TOKEN = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;
