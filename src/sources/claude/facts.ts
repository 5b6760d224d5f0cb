export type { CallDetail, CallFact } from './calls.js';
export { UNNAMED_AGENT } from './entry.js';
export type { PromptFact } from './prompts.js';
export type { ResponseFact } from './responses.js';
export type { Ending, ResultDetail, ResultFact } from './results.js';
export { AGENT_TOOLS, EDIT_TOOLS } from './tools.js';
