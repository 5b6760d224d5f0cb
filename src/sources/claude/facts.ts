// What the records said. Nothing here is an opinion, so that a better analyser can start again from it.

/** Where a thread worked, and on which client. `agent` is '' for the main thread. */
export interface ContextFact {
  agent: string;
  cwd: string;
  version: string;
  entrypoint: string;
  firstTs: string;
  lastTs: string;
}

export type MarkKind =
  | 'bash-first' // 'true' or 'false'
  | 'scratchpad' // a folder
  | 'origin' // the session that a copied record names
  | 'rewound-at' // the uuid of a prompt that forked, or of the record that it forked from
  | 'menu' // the time at which /rewind was typed
  | 'warm-up' // an agent that no prompt spawned
  | 'ai-title'
  | 'custom-title';

export interface MarkFact {
  kind: MarkKind;
  value: string;
  /** The last line that said so: titles have no time. */
  line: number;
}

export interface PromptFact {
  promptId: string;
  ts: string;
  kind: 'text' | 'slash' | 'shell';
  text: string;
  permissionMode: string | null;
  cwd: string | null;
  version: string | null;
}

export interface ResponseFact {
  messageId: string;
  part: number;
  record: number;
  agent: string | null;
  ts: string;
  model: string;
  version: string | null;
  branch: string | null;
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  cacheWrite1h: number;
  webSearches: number;
  /** 1 when some line had a stop reason, so that the output count is final. */
  finished: number;
  speed: string | null;
  geo: string | null;
  tier: string | null;
}

interface Located {
  /** 1 when seen only inside a `progress` record, which says less than the record itself. */
  nested: number;
  line: number;
}

export interface CallFact extends Located {
  callId: string;
  record: number;
  messageId: string | null;
  agent: string | null;
  ts: string;
  tool: string;
  command: string | null;
  path: string | null;
  /** A `CallDetail` as JSON. */
  detail: string | null;
}

export interface CallDetail {
  background?: true;
  offset?: number;
  limit?: number;
  /** What Write put in a script, which a later call may run. */
  script?: string;
  /** The type of subagent that the call spawned. */
  agentType?: string;
}

export type Ending =
  | 'ok'
  | 'failed'
  | 'not-run'
  | 'interrupted'
  | 'timed-out'
  | 'background'
  | 'rejected' // refused at the dialog or stopped with Esc: this client does not say which
  | 'detached'; // in the background: timed out, unless the call asked for that

export interface ResultFact extends Located {
  callId: string;
  ts: string;
  cwd: string | null;
  ending: Ending;
  /** A `ResultDetail` as JSON. */
  detail: string | null;
}

export interface ResultDetail {
  agent?: string;
  /** The first line, the number of lines read, and the number in the file. */
  lines?: [number, number, number];
  /** An edit tool left the file as it was. */
  staged?: true;
  /** Write made the file (true) or replaced it (false). */
  made?: boolean;
  digestBefore?: string;
  digestAfter?: string;
  diff?: { changed: string[]; created: string[]; deleted: string[]; shared: boolean };
  /** Files read earlier that the client saw the command change. */
  stale?: string[];
}

export interface BackupFact {
  path: string;
  /** '' when the file did not exist. */
  name: string;
  ts: string;
}

export interface SnapshotFact {
  promptId: string;
  ts: string | null;
  backups: BackupFact[];
}

export interface BackupFileFact {
  name: string;
  digest: string;
  modified: number;
}

/** One session's facts from one stretch of one file. */
export interface Facts {
  links: number[];
  contexts: ContextFact[];
  marks: MarkFact[];
  prompts: PromptFact[];
  responses: ResponseFact[];
  calls: CallFact[];
  results: ResultFact[];
  snapshots: SnapshotFact[];
  backupFiles: BackupFileFact[];
}

export const noFacts = (): Facts => ({
  links: [],
  contexts: [],
  marks: [],
  prompts: [],
  responses: [],
  calls: [],
  results: [],
  snapshots: [],
  backupFiles: [],
});

export const EDIT_TOOLS: ReadonlySet<string> = new Set(['Edit', 'Write', 'MultiEdit', 'NotebookEdit']);

export const AGENT_TOOLS: ReadonlySet<string> = new Set(['Agent', 'Task']);

/** The agent id of subagents on 1.0.x, whose records have none. */
export const UNNAMED_AGENT = 'sidechain';
