// What each saving is, and what to do about it. analysis/spend/savings.ts counts their dollars.
import type { SavingName } from '../../analysis/spend/savings.js';

export interface SavingKind {
  title: string;
  /** Measured dollars were billed for the thing itself. Estimated ones rest on a guess at what would have been. */
  basis: 'measured' | 'estimated';
  /** What happened, in a sentence. */
  cause: string;
  action: string;
  /** What the action says to type, or to add to a file. */
  paste: string;
}

export const COMPACT_FIRST = 'Before a long break, shorten the conversation so that there is less to send again:';

export const setting = (name: string, value: string) => `{ "env": { "${name}": "${value}" } }`;

export const SAVING_KINDS: Record<SavingName | 'bash-first', SavingKind> = {
  'cache-idle': {
    title: 'Cache expired during a break',
    basis: 'measured',
    cause: 'A session sat idle until its prompt cache expired, so cached text was sent again at full price.',
    action:
      'For breaks of under an hour, try the one-hour cache: "promptCacheTtl": "1h" in settings.json. It makes ' +
      `writes dearer, and subscribers have it already. ${COMPACT_FIRST}`,
    paste: '/compact',
  },
  'cache-model-switch': {
    title: 'Cache lost to a model switch',
    basis: 'measured',
    cause: 'Each model has its own cache, so after a switch cached text was sent again at full price.',
    action: 'Choose the model when a session starts. To switch later, first start afresh with:',
    paste: '/clear',
  },
  'cache-compaction': {
    title: 'Cache lost to compaction',
    basis: 'measured',
    cause: 'Compaction replaced the conversation with a summary, which then had to be written to the cache.',
    action: 'Start afresh between unrelated tasks, so that the context does not fill up:',
    paste: '/clear',
  },
  'cache-setting': {
    title: 'Cache lost to a change of effort or speed',
    basis: 'measured',
    cause: 'The effort level or fast mode changed in mid-session, so cached text was sent again at full price.',
    action: 'Set /effort and /fast when a session starts. To change them later, first start afresh with:',
    paste: '/clear',
  },
  'cache-tools': {
    title: 'Cache lost to a change of tools',
    basis: 'measured',
    cause: 'The API recorded that the list of tools changed, so cached text was sent again at full price.',
    action:
      'An MCP server that connects or drops out can do this, and so can turning on a plugin or denying a whole tool. ' +
      'Make such changes between sessions, and look for a server that keeps failing with:',
    paste: '/mcp',
  },
  'cache-system': {
    title: 'Cache lost to a new system prompt',
    basis: 'measured',
    cause: 'The API recorded that the system prompt changed, so cached text was sent again at full price.',
    action:
      'Resuming a session can do this, above all after an upgrade of Claude Code. ' +
      'Before you quit a long session that you mean to resume, shorten it with:',
    paste: '/compact',
  },
  'cache-messages': {
    title: 'Cache lost to changed messages',
    basis: 'measured',
    cause: 'The API recorded that earlier messages changed, so all that followed them was sent again at full price.',
    action:
      'Claude Code changes them itself, as when it drops the oldest of many images. ' +
      'The loss grows with the conversation, so start afresh between tasks with:',
    paste: '/clear',
  },
  'cache-other': {
    title: 'Cache lost for no recorded reason',
    basis: 'measured',
    cause: 'Cached text was sent again at full price, and the transcript records no cause.',
    action: 'To list the turns and see what they have in common, run:',
    paste: 'ccsleuth query cost-by-cache-rebuild --param cause=other',
  },
  'long-context': {
    title: 'Very long contexts',
    basis: 'estimated',
    cause:
      'The conversation grew past 200,000 tokens, and each turn paid to read it all. Only the tokens above 200,000 are counted.',
    action: 'Make Claude Code compact sooner, by adding this to ~/.claude/settings.json:',
    paste: setting('CLAUDE_CODE_AUTO_COMPACT_WINDOW', '200000'),
  },
  'large-results': {
    title: 'Large tool results',
    basis: 'estimated',
    cause:
      'Tools returned more than 10,000 bytes, which later turns paid to read. Only the bytes above 10,000 are counted.',
    action: 'Ask for less output, by adding this line to CLAUDE.md:',
    paste: 'Search before you read a large file, and filter long command output.',
  },
  'repeat-slices': {
    title: 'Files read piece by piece',
    basis: 'estimated',
    cause: 'Turns did nothing but read another part of a file, and each of them paid for the whole conversation.',
    action: 'Add this line to CLAUDE.md:',
    paste: 'When you need several parts of a file, read them all in one turn.',
  },
  'bash-first': {
    title: 'Working through Bash',
    basis: 'estimated',
    cause:
      'Claude Code told the model to work through Bash, and those sessions cost more per prompt than others like them. ' +
      'What the other savings already count is left out.',
    action: 'Turn the Bash-first instruction off, by adding this to ~/.claude/settings.json:',
    paste: setting('CLAUDE_CODE_THRIFTY_SONIC', '0'),
  },
  rewound: {
    title: 'Work that was rewound',
    basis: 'measured',
    cause: 'The model worked on prompts that /rewind later took back.',
    action: 'For a large or unclear task, agree on a plan before the work starts:',
    paste: 'claude --permission-mode plan',
  },
  hangs: {
    title: 'Commands that hung',
    basis: 'estimated',
    cause: 'Commands waited for input until they timed out, which wasted the turns that ran them.',
    action: 'Add this line to CLAUDE.md:',
    paste: 'Always give cat, grep and sed a file or a pipe, or they wait for input.',
  },
};
