// What the scripted model can reply. A step is one response of the API: a block, or an array of blocks.
// A relative path is taken from the story's project folder.
const tool = (name, input) => ({ tool: name, input });

export const say = (text) => ({ text });
export const think = (thinking) => ({ thinking });

export const bash = (command, input = {}) => tool('Bash', { command, description: 'Run shell command', ...input });
export const BACKGROUND = { run_in_background: true };
/** A Bash call as a template, in which backslashes stay as they are written. */
export const sh = (...template) => bash(String.raw(...template));

export const read = (file, input = {}) => tool('Read', { file_path: file, ...input });
export const edit = (file, from, to) => tool('Edit', { file_path: file, old_string: from, new_string: to });
export const write = (file, content) => tool('Write', { file_path: file, content });
/** The two steps that a model needs for an edit. Spread it. */
export const readEdit = (file, from, to) => [read(file), edit(file, from, to)];

/** Starts a subagent, which follows steps of its own. */
export function agent(prompt, steps, input = {}) {
  const description = prompt.split(' ').slice(0, 4).join(' ');
  return { ...tool('Agent', { description, prompt, subagent_type: 'general-purpose', ...input }), steps };
}

/** Pauses after this block, so that the user can interrupt. */
export const stalling = (ms, block) => ({ ...block, stall: ms });
/** Pauses before this block. */
export const delayed = (ms, block) => ({ ...block, delay: ms });
