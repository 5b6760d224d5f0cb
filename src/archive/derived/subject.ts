// How a subject declares what is derived about it: its tables, and the public views over them.

export interface DerivedTable<Row> {
  /** Each field of a row with its SQL type. The table also has a `session` column, and is named `derived_` + its name. */
  columns: Record<keyof Row, string>;
  /** With `session`, what tells the rows apart. A table with none is indexed by session. */
  key?: (keyof Row & string)[];
  /** By name, each as it follows `ON table`. */
  indexes?: Record<string, string>;
}

/** The SQL that gives a public column, and its meaning as `ccsleuth schema` prints it. */
export type ViewColumn = [sql: string, meaning: string];

export interface View {
  /** Completes "one row per…". */
  row: string;
  columns: Record<string, ViewColumn>;
  /** The statement from FROM on. */
  from: string;
}

/** `Rows` names the lists of rows that deriving a session gives for the subject. */
export interface Subject<Rows> {
  tables: { [Name in keyof Rows]: Rows[Name] extends (infer Row)[] ? DerivedTable<Row> : never };
  views: Record<string, View>;
}

/** The meanings of columns that several views have. */
export const MEANS = {
  agent: "The subagent; NULL on the main thread, 'sidechain' on 1.0.x.",
  prompt: 'The prompt that it belongs to; NULL if none.',
  message: 'The API response.',
  call: 'The tool call; for a ! command, its prompt.',
  time: 'The time, as ISO 8601 in UTC.',
  tool: "The tool's name; '!' for the user's own command.",
  model: 'The model id, as recorded.',
  version: 'The version of Claude Code.',
  mode: "The prompt's permission mode; NULL on older versions of Claude Code.",
  file: 'The transcript that holds the record. It may have been deleted since.',
  line: 'The line in that file, from 1.',
};

// For views that join `derived_sessions s`.

export const SESSION: Record<'session_id' | 'project', ViewColumn> = {
  session_id: ['s.session_id', 'The session. A record that forks share belongs to one of them.'],
  project: ['s.project', "The session's first working folder."],
};
