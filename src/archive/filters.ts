// The one place that says in SQL what the user's filters mean. A query asks for them in braces:
//
//   {sessions}                       --project, --session and --machine, for rows with `project` and `session_id`
//   {dates(ts)}                      --since and --until, for rows whose time is `ts`
//   {filters(ts)}                    all five
//   {filters(started_at, ended_at)}  all five, for rows that last a while: any overlap with the dates counts
//   {changes(ts)}                    all five, for rows of `file_changes`: one in the project counts, whoever made it
//
// They are written out as plain conditions, because SQLite would have to call a function of ours for every row.

const OF_PROJECT = '(:project IS NULL OR in_project(project, :project) OR visited_project(session_id))';
/** Only a path tells which files lie in the project. Any folder can have its name. */
const TO_PROJECT = `(:project IS NULL OR in_project(project, :project) OR (:project GLOB '/*' OR :project GLOB '?:*')
      AND (in_project(path, :project) OR action = 'delete' AND in_project(:project, path)))`;

const SESSIONS = [
  '(:session IS NULL OR session_id = :session)',
  '(:machine IS NULL OR session_id IN (SELECT session_id FROM sessions WHERE machine = :machine))',
];

const dates = (start: string, end = start) => [
  `(:since IS NULL OR ${end} >= :since)`,
  `(:until IS NULL OR ${start} < :until)`,
];

export const LITERALS_AND_COMMENTS = /'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]|--[^\n]*|\/\*.*?(?:\*\/|$)/gs;
const IN_BRACES = /\{(?:(sessions)|(dates|filters|changes)\(([\w.]+)(?:, *([\w.]+))?\))\}/;
/** Literals and comments are matched too, so that braces inside them are passed over. */
const PARTS = new RegExp(`${LITERALS_AND_COMMENTS.source}|${IN_BRACES.source}`, 'gs');

const allOf = (conditions: string[]) => `(${conditions.join('\n    AND ')})`;

export function writeOutFilters(sql: string): string {
  return sql.replace(PARTS, (part, sessions, name, start, end) => {
    if (sessions) return allOf([OF_PROJECT, ...SESSIONS]);
    if (name === 'dates') return allOf(dates(start, end));
    if (name === 'filters') return allOf([...dates(start, end), OF_PROJECT, ...SESSIONS]);
    if (name === 'changes') return allOf([...dates(start, end), TO_PROJECT, ...SESSIONS]);
    return part;
  });
}
