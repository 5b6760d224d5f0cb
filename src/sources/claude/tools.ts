// Claude Code's tools, by what they do.

export const EDIT_TOOLS: ReadonlySet<string> = new Set(['Edit', 'Write', 'MultiEdit', 'NotebookEdit']);

export const SHELL_TOOLS: ReadonlySet<string> = new Set(['Bash', 'PowerShell', 'Monitor']);

export const AGENT_TOOLS: ReadonlySet<string> = new Set(['Agent', 'Task']);

/** The name under which a command that the user ran with `!` is stored. */
export const USER_SHELL = '!';
