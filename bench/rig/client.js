// Where Claude Code is in the sandbox, and what lets it start without an account or a network.
import fs from 'node:fs';
import { CONFIG, HOME, walk } from './tree.js';

const PACKAGES = '/opt/client/node_modules/@anthropic-ai';
const DUMMY_KEY = 'dummy-key-for-the-local-mock-only';

/** Newer clients are one native program, and older ones a script. */
export function clientCommand() {
  const native = `${PACKAGES}/claude-code-linux-${process.arch}/claude`;
  return fs.existsSync(native) ? [native] : ['node', `${PACKAGES}/claude-code/cli.js`];
}

export const clientEnvironment = (apiUrl) => ({
  HOME,
  USER: 'dev',
  SHELL: '/bin/bash',
  LANG: 'C.UTF-8',
  TERM: 'xterm-256color',
  PATH: process.env.PATH,
  ANTHROPIC_API_KEY: DUMMY_KEY,
  ANTHROPIC_BASE_URL: apiUrl,
  DISABLE_TELEMETRY: 1,
  DISABLE_ERROR_REPORTING: 1,
  DISABLE_AUTOUPDATER: 1,
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: 1,
});

/** The files of a user who has answered every question of the first start. */
export const clientFiles = (project, settings) => ({
  [`${CONFIG}/settings.json`]: JSON.stringify({ skipDangerousModePermissionPrompt: true, ...settings }),
  [`${HOME}/.claude.json`]: JSON.stringify({
    hasCompletedOnboarding: true,
    theme: 'dark',
    bypassPermissionsModeAccepted: true,
    customApiKeyResponses: { approved: [DUMMY_KEY.slice(-20)], rejected: [] },
    projects: { [project]: { hasTrustDialogAccepted: true, hasCompletedProjectOnboarding: true } },
  }),
});

function textOf({ message: { content } }) {
  return typeof content === 'string' ? content : content.map((block) => block.text ?? '').join('');
}

/** The id that the client gave to a prompt when it was last sent before `time`. */
export function promptId(prompt, time) {
  const transcripts = [...walk(`${CONFIG}/projects`)].filter((file) => /\/[0-9a-f-]{36}\.jsonl$/.test(file));
  const lines = transcripts.flatMap((file) => fs.readFileSync(file, 'utf8').split('\n').filter(Boolean));
  const sent = lines
    .map((line) => JSON.parse(line))
    .filter(({ type, timestamp }) => type === 'user' && timestamp < time);
  return sent.findLast((record) => textOf(record).includes(prompt.replace(/^!/, '')))?.uuid ?? null;
}
