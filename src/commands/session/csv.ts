import type { Timeline } from './data.js';

/** Scripts read these by position, so they come first, whatever kinds of event the session has. */
const FIRST_COLUMNS = [
  'ts',
  'type',
  'undone',
  'agent_id',
  'prompt_id',
  'text',
  'calls',
  'tools',
  'call_id',
  'tool',
  'command',
  'outcome',
  'changes',
  'findings',
  'source_file',
  'source_line',
  'rewind_id',
  'target_prompt',
  'verdict',
];

export const timelineCsv = ({ rows }: Timeline) => ({
  rows,
  names: [...new Set([...FIRST_COLUMNS, ...rows.flatMap(Object.keys)])],
});
