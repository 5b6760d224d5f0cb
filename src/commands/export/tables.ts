// What an export holds: these tables, with the columns listed here and no others. Readers take every file of a table
// to have the same columns, so once they are released, a change to them needs a new table, or a new LAYOUT in layout.ts.
import { folderName, modelName, plainName, toolName } from './names.js';

export interface ExportColumn {
  type: 'VARCHAR' | 'BIGINT' | 'DOUBLE';
  /** It can hold what someone typed, or a path, so it is empty unless --with-text is given. */
  isText?: true;
  /** Gives what may leave in place of a name. */
  clean?(name: string): string;
  /** How to read it, where `v` is the view and `s` the row's session. By default it is `v`'s column of that name. */
  sql?: string;
}

export interface ExportTable {
  name: string;
  columns: Record<string, ExportColumn>;
}

export interface ViewTable extends ExportTable {
  /** What to read, when that is not the view of the same name. */
  from?: string;
  /** The column by whose month the rows are filed. */
  time: string;
  /** The column that says when a row ends, if it lasts a while. */
  end?: string;
}

/** What ccsleuth itself wrote, or the label that the user chose. */
const OWN: ExportColumn = { type: 'VARCHAR' };
const NAME: ExportColumn = { type: 'VARCHAR', clean: plainName };
const MODEL: ExportColumn = { type: 'VARCHAR', clean: modelName };
const TOOL: ExportColumn = { type: 'VARCHAR', clean: toolName };
const TEXT: ExportColumn = { type: 'VARCHAR', isText: true };
const COUNT: ExportColumn = { type: 'BIGINT' };
const USD: ExportColumn = { type: 'DOUBLE' };

/** `export_id` tells apart two copies of a session. `month` is that of the file's folder, in UTC. */
const IN_EVERY_FILE: ExportTable['columns'] = {
  export_id: { ...OWN, sql: ':export_id' },
  machine: { ...OWN, sql: 's.machine' },
  month: { ...OWN, sql: 'v.file_month' },
};

const WHOSE: ExportTable['columns'] = {
  ...IN_EVERY_FILE,
  session_id: NAME,
  repository: { type: 'VARCHAR', clean: folderName, sql: 's.shared_name' },
};

const TOKENS_AND_DOLLARS = {
  input_tokens: COUNT,
  output_tokens: COUNT,
  cache_read_tokens: COUNT,
  cache_write_tokens: COUNT,
  cost_usd: USD,
  input_usd: USD,
  output_usd: USD,
  cache_read_usd: USD,
  cache_write_usd: USD,
};

/** Of two copies of a session or a prompt, the one with more turns is the more complete. */
const withTurnCount = (view: string, key: string) =>
  `(SELECT * FROM ${view} LEFT JOIN (
     SELECT ${key}, sum(turns) AS turn_count, max(ts) AS last_turn FROM spend WHERE ts >= :since GROUP BY 1
   ) USING (${key}))`;
const TURN_COUNT: ExportColumn = { ...COUNT, sql: 'coalesce(v.turn_count, 0)' };

/** A released table can gain no column, so a rewind that has been put right says so in place of its verdict. */
const STANDING: ExportColumn = { ...OWN, sql: "iif(v.repaired, 'repaired', v.verdict)" };

/** Each of these rows names its prompt, by which a reader leaves out a second copy of it. */
const byPrompt = (name: string, columns: ExportTable['columns'], from?: string): ViewTable => ({
  name,
  from,
  time: 'ts',
  columns: { ...WHOSE, prompt_id: NAME, ts: NAME, ...columns },
});

export const SPEND = byPrompt('spend', {
  model: MODEL,
  prompt_model: MODEL,
  client_version: NAME,
  thread: OWN,
  agent_type: NAME,
  skill: NAME,
  turns: COUNT,
  lower_bound_turns: COUNT,
  ...TOKENS_AND_DOLLARS,
  saving_usd: USD,
  git_branch: TEXT,
});

/** The rows of `spend` again, with all that it takes to apply another price list. Older releases do not write it. */
export const USAGE = byPrompt(
  'usage',
  {
    ...SPEND.columns,
    cache_write_1h_tokens: COUNT,
    web_searches: COUNT,
    speed: NAME,
    geo: NAME,
    tier: NAME,
    context_step: COUNT,
    hour_cache_usd: USD,
    price_list: { ...OWN, sql: ':price_list' },
  },
  'spend',
);

export const VIEW_TABLES: ViewTable[] = [
  {
    name: 'sessions',
    from: withTurnCount('sessions', 'session_id'),
    time: 'started_at',
    end: 'ended_at',
    columns: {
      ...WHOSE,
      forked_from: NAME,
      started_at: NAME,
      ended_at: NAME,
      client_version: NAME,
      entrypoint: NAME,
      bash_first: OWN,
      turns: TURN_COUNT,
      title: TEXT,
      // Even its last part can be text: a worktree is named after its branch or its task.
      project: TEXT,
    },
  },
  {
    ...byPrompt(
      'prompts',
      { kind: OWN, permission_mode: NAME, rewound: COUNT, turns: TURN_COUNT, text: TEXT },
      withTurnCount('prompts', 'prompt_id'),
    ),
    end: 'coalesce(last_turn, ts)',
  },
  SPEND,
  USAGE,
  byPrompt('savings', { name: OWN, turns: COUNT, usd: USD, turns_usd: USD }),
  byPrompt('turns', {
    turn_id: NAME,
    agent_id: NAME,
    model: MODEL,
    client_version: NAME,
    ...TOKENS_AND_DOLLARS,
    context_tokens: COUNT,
    cache_rebuild: OWN,
    rebuild_usd: USD,
    output_is_lower_bound: COUNT,
    rewound: COUNT,
    git_branch: TEXT,
  }),
  byPrompt('tool_calls', {
    call_id: NAME,
    agent_id: NAME,
    tool: TOOL,
    outcome: OWN,
    counts_as: OWN,
    refused_by: OWN,
    exit_code: COUNT,
    duration_ms: COUNT,
    result_bytes: COUNT,
    cost_usd: USD,
    command: TEXT,
    description: TEXT,
    subject: TEXT,
  }),
  // The review could count these in tool_calls, but that table is many times larger.
  byPrompt(
    'edit_counts',
    { bash_edits: COUNT, tool_edits: COUNT },
    `(SELECT session_id, prompt_id, min(ts) AS ts,
        sum(counts_as = 'bash-edit') AS bash_edits, sum(counts_as = 'tool-edit') AS tool_edits
      FROM tool_calls WHERE counts_as IN ('bash-edit', 'tool-edit')
      GROUP BY session_id, prompt_id, substr(ts, 1, 16))`,
  ),
  byPrompt('file_changes', {
    call_id: NAME,
    tool: TOOL,
    kind: OWN,
    action: OWN,
    scope: OWN,
    evidence: OWN,
    restorable: COUNT,
    // The method can be the name of someone's script.
    method: TEXT,
    path: TEXT,
  }),
  byPrompt(
    'findings',
    { call_id: NAME, rule: OWN, evidence: OWN, variant: TEXT, path: TEXT, detail: TEXT },
    '(SELECT findings.*, prompt_id FROM findings LEFT JOIN tool_calls USING (call_id, session_id))',
  ),
  byPrompt(
    'agents',
    {
      agent_id: NAME,
      call_id: NAME,
      agent_type: NAME,
      has_transcript: COUNT,
      reported_tokens: COUNT,
      description: TEXT,
    },
    `(SELECT agents.*, spawned_at AS ts, prompt_id FROM agents LEFT JOIN tool_calls USING (call_id, session_id))`,
  ),
  byPrompt(
    'rewinds',
    { rewind_id: NAME, trace: OWN, code_restored: OWN, verdict: STANDING, reason: NAME, client_version: NAME },
    '(SELECT rewinds.*, prompt_id FROM rewinds LEFT JOIN prompts ON prompt_id = rewind_id)',
  ),
];

/** A row for each of a machine's other files, so that a reader can tell when one is missing or out of date. */
export const EXPORTS: ExportTable = {
  name: 'exports',
  columns: {
    ...IN_EVERY_FILE,
    exported_at: OWN,
    ccsleuth_version: OWN,
    file_table: OWN,
    file_month: OWN,
    file_rows: COUNT,
    file_bytes: COUNT,
    first_at: NAME,
    last_at: NAME,
  },
};

export const TABLES: ExportTable[] = [...VIEW_TABLES, EXPORTS];
