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

const setting = (name: string, value: string) => `{ "env": { "${name}": "${value}" } }`;

export const SAVING_KINDS: Record<SavingName | 'bash-first', SavingKind> = {
  'cache-idle': {
    title: 'Cache expired in a break',
    basis: 'measured',
    cause: 'A session sat idle until its cache expired, so its context was paid for again.',
    action: 'Before a break, run /compact, so that less has to be written again.',
    paste: '/compact',
  },
  'cache-model-switch': {
    title: 'Cache lost to a model switch',
    basis: 'measured',
    cause: 'Each model has its own cache, so a switch in mid-session paid for the context again.',
    action: 'Choose the model when a session starts, or run /clear before /model.',
    paste: '/clear',
  },
  'cache-compaction': {
    title: 'Cache lost to compaction',
    basis: 'measured',
    cause: 'A compaction replaced the conversation, and the new context was written to the cache.',
    action: 'Between unrelated tasks, run /clear, so that the context does not fill up.',
    paste: '/clear',
  },
  'cache-other': {
    title: 'Cache lost for other reasons',
    basis: 'measured',
    cause: 'The cache was missed in mid-session, as happens when tools, MCP servers or Claude Code itself change.',
    action: 'Set up MCP servers and plugins before a session starts. To find the turns, run:',
    paste: 'ccsleuth query cost-by-cache-rebuild --param cause=other',
  },
  'long-context': {
    title: 'Very long contexts',
    basis: 'estimated',
    cause: 'Turns carried more than 200,000 tokens. Only the tokens above that are counted.',
    action: 'Make Claude Code compact sooner, by adding this to its settings.json:',
    paste: setting('CLAUDE_CODE_AUTO_COMPACT_WINDOW', '200000'),
  },
  'large-results': {
    title: 'Large tool results',
    basis: 'estimated',
    cause: 'Results of over 10,000 bytes were paid for again on every later turn. Only the excess is counted.',
    action: 'Ask for less output, by adding this line to CLAUDE.md:',
    paste: 'Search before you read, filter long output, and leave bulky reading to a subagent.',
  },
  'repeat-slices': {
    title: 'Files read slice by slice',
    basis: 'estimated',
    cause: 'Turns did nothing but read another part of a file, and each paid for the whole context.',
    action: 'Add this line to CLAUDE.md:',
    paste: 'When you need several parts of a file, read them all in one turn.',
  },
  'bash-first': {
    title: 'Working through Bash',
    basis: 'estimated',
    cause: 'Sessions that were told to work through Bash cost more per prompt than others like them.',
    action: 'Turn the Bash-first instruction off, by adding this to settings.json:',
    paste: setting('CLAUDE_CODE_THRIFTY_SONIC', '0'),
  },
  rewound: {
    title: 'Work that was rewound',
    basis: 'measured',
    cause: 'Turns answered prompts that /rewind later took back.',
    action: 'For a large or unclear task, agree on a plan before the work starts:',
    paste: 'claude --permission-mode plan',
  },
  hangs: {
    title: 'Commands that hung',
    basis: 'estimated',
    cause: 'Commands waited for input until they timed out, which wasted the turns that ran them.',
    action: 'Add this line to CLAUDE.md:',
    paste: 'Give cat, grep and the like a file or a pipe, or they wait for input.',
  },
};
