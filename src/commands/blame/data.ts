import type { Archive } from '../../archive/queries.js';
import { isWindowsPath, resolvePath } from '../../model/paths.js';
import { baseOf, matcherOf } from '../../model/pattern.js';

export interface Blamed {
  call_id: string;
  session_id: string;
  project: string;
  agent_id: string | null;
  prompt_id: string | null;
  prompt: string | null;
  rewound: number | null;
  ts: string;
  tool: string;
  command: string | null;
  path: string;
  target: string;
  kind: string;
  method: string;
  action: string;
  scope: string;
  evidence: string;
  restorable: number | null;
  source_file: string;
  source_line: number;
}

export type BlameReport = ReturnType<typeof blameReport>;

/** A relative path is taken from `cwd`. If nothing there was ever changed, it is tried in every project, and then at any depth. */
export function blameReport(archive: Archive, typed: string, cwd: string, limit: number) {
  const here = resolvePath(cwd, typed);
  const name = baseOf(here).split('/').at(-1) ?? '';
  const isRelative = !typed.startsWith('/') && !isWindowsPath(typed) && !typed.startsWith('..') && here !== cwd;
  const candidates = archive.query<Blamed>('blame', { path: isRelative && baseOf(here) === cwd ? '' : name });
  let rows = touching(candidates, (project) => resolvePath(project, here));
  const inEveryProject = rows.length === 0 && isRelative;
  if (inEveryProject) rows = touching(candidates, (project) => resolvePath(project, typed));
  if (inEveryProject && rows.length === 0)
    rows = touching(candidates, (project) => resolvePath(project, `**/${typed}`));
  return {
    path: inEveryProject ? typed : here,
    in_every_project: inEveryProject,
    rows: rows.slice(0, limit),
    totals: {
      changes: rows.length,
      sessions: new Set(rows.map((row) => row.session_id)).size,
      through_bash: rows.filter((row) => row.tool === 'Bash').length,
      by_pattern: rows.filter((row) => row.target === 'pattern').length,
    },
  };
}

function touching(changes: Blamed[], pathIn: (project: string) => string): Blamed[] {
  const wanted = new Map<string, { path: string; matches(path: string): boolean }>();
  return changes.filter(({ project, path, target }) => {
    let want = wanted.get(project);
    if (!want) {
      want = { path: pathIn(project), matches: matcherOf(pathIn(project)) };
      wanted.set(project, want);
    }
    return want.matches(path) || (target === 'pattern' && matcherOf(path)(want.path));
  });
}
