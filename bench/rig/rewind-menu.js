// Finds the way through the client's /rewind menu, and through the question that ccsleuth asks after it.
import { setTimeout as sleep } from 'node:timers/promises';
import { squash, until } from './terminal.js';
import { changed, readTree } from './tree.js';

export const BOTH = 'Restore code and conversation';
export const CODE = 'Restore code';
export const CONVERSATION = 'Restore conversation';

const QUESTION = /Ask · ccsleuth/;
const SELECTED = /^[\s│]*[❯>]/;
const OPTION = /^[\s│↓↑]*([❯>])?\s*\d\. (.+?)(?::.*| {2,}.*)?$/gm;
const DIALOG = /esc to (cancel|exit|close)/i;

/** The part of the screen below the heading "Rewind". */
const menuOf = async (terminal) => (await terminal.screen()).split(/^\s*Rewind\s*$/m).at(-1);

async function pressUntil(terminal, key, what, isSelected) {
  for (let presses = 0; !isSelected(await menuOf(terminal)); presses++) {
    if (presses > 25) throw new Error(`"${what}" is not in the rewind menu`);
    await terminal.press(key);
  }
}

export async function selectPrompt(terminal, prompt) {
  await terminal.waitFor(/Restore the code and\/or conversation|Restore and fork/i);
  await sleep(400);
  const label = prompt.replace(/^!/, '').slice(0, 40);
  const isSelected = (menu) => menu.split('\n').some((line) => SELECTED.test(line) && line.includes(label));
  await pressUntil(terminal, 'Up', prompt, isSelected);
}

/** If the menu lacks the wanted option, selects "Restore conversation", as a user would have to. */
export async function selectOption(terminal, wanted) {
  await terminal.waitFor(/1\. Restore/);
  await sleep(400);
  const optionsOf = (menu) => [...menu.matchAll(OPTION)].map(([, mark, name]) => ({ mark, name: name.trim() }));
  const offered = optionsOf(await menuOf(terminal)).map(({ name }) => name);
  const option = offered.includes(wanted) ? wanted : CONVERSATION;
  await pressUntil(terminal, 'Down', option, (menu) => optionsOf(menu).find(({ mark }) => mark)?.name === option);
  return { option, options_offered: offered };
}

/** The user could have had the code restored, and chose not to. */
export const keepsCode = ({ option, options_offered }) => option === CONVERSATION && options_offered.includes(CODE);

async function waitForRewind(terminal) {
  await sleep(2000);
  await until('the rewind', async () => {
    const screen = await terminal.screen();
    return QUESTION.test(screen) || !/Switching the conversation/.test(screen);
  });
}

/** Gives the text of ccsleuth's question, or null if it asks none. */
export async function readQuestion(terminal) {
  await waitForRewind(terminal);
  const [, ...below] = (await terminal.screen()).split(QUESTION);
  return below.length > 0 ? squash(below.at(-1).replaceAll('│', '')) : null;
}

/** The first option restores the files, and the second leaves them. Waits until the disk is still. */
export async function answerQuestion(terminal, accept) {
  if (!accept) await terminal.press('Down');
  await terminal.press('Enter');
  await waitForRewind(terminal);
  await until('the files', async () => {
    const before = readTree();
    await sleep(3000);
    return changed(before, readTree()).length === 0;
  });
}

/** A restore that fails leaves its message open. */
export async function closeDialogs(terminal) {
  for (let presses = 0; presses < 3 && (await terminal.shows(DIALOG)); presses++) {
    await terminal.press('Escape');
    await sleep(900);
  }
}
