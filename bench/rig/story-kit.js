// What several stories need: ways to start the client, contents of files, and slow commands.
import fs from 'node:fs';

export const QUIET = { PYTHONDONTWRITEBYTECODE: '1', npm_config_update_notifier: 'false' };
/** The client records a diff of what each Bash call changed. */
export const DIFF = { env: QUIET };
/** The client does not steer the model to Bash, and so records no such diff. */
export const NO_DIFF = { env: { ...QUIET, CLAUDE_CODE_THRIFTY_SONIC: '0' } };
/** With the default model, Edit accepts a file that was never read. With this one it refuses. */
export const MUST_READ = ['--model', 'claude-opus-4-6'];

/** A story names this only if its repository is not the project folder itself, along with `git: false`. */
export const GIT_INIT = [
  'git init -qb main',
  'git config user.name Dev',
  'git config user.email dev@example.com',
  'git add -A',
  'git commit -qm init',
].join(' && ');

export const lines = (...all) => `${all.join('\n')}\n`;
export const crlf = (...all) => `${all.join('\r\n')}\r\n`;
export const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
export const pkg = (name, scripts) => json({ name, version: '1.4.0', private: true, scripts });
export const many = (count, nameOf) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [nameOf(i), lines(`entry ${i}`)]));

// A slow command waits at a gate, which is a file that the story creates. So it ends at a known moment.
const gateFile = (gate) => `/tmp/.${gate}`;
const waitAt = (gate) => `until [ -e ${gateFile(gate)} ]; do sleep 0.2; done`;

/** A script that waits until the story calls `release`. */
export const waitFor = (gate) => lines('#!/bin/sh', waitAt(gate));

/** Opens the gate, and waits for the command behind it to write `file`. */
export async function release(session, gate, file) {
  const writtenAt = () => fs.statSync(`${session.project}/${file}`, { throwIfNoEntry: false })?.mtimeMs;
  const before = writtenAt();
  fs.writeFileSync(gateFile(gate), '');
  await session.until(file, () => writtenAt() !== before, 15_000).catch(() => session.note('never written', { file }));
  await session.sleep(3000);
  await session.idle();
}

/** A test that is slow once: it writes nothing, and ends when `during` lets it. */
export const slowTest = (gate) =>
  lines(
    "const { execSync } = require('node:child_process');",
    '',
    `execSync('touch ${gateFile(gate)}-reached; ${waitAt(gate)}');`,
    "console.log('14 passed');",
  );

/** Sends a prompt whose last command is a `slowTest`, and does `work` while that runs. */
export async function during(session, gate, work, text, ...steps) {
  const turn = await session.send(text, ...steps);
  await session.until('the slow command', () => fs.existsSync(`${gateFile(gate)}-reached`));
  await session.sleep(1500);
  await work();
  await session.sleep(1500);
  fs.writeFileSync(gateFile(gate), '');
  await session.finish(turn);
}

/** Like `session.prompt`, for a turn in which the client may ask for permission. */
export async function approving(session, text, ...steps) {
  const turn = await session.send(text, ...steps);
  const permitUntilDone = async () => {
    if (await session.terminal.shows(/Do you want to/)) await session.permit(true);
    return turn.done;
  };
  await session.until('the turn', permitUntilDone, 90_000);
  await session.finish(turn);
}
