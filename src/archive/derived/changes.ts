import type { ChangeRows } from '../../analysis/derive/changes.js';
import type { Step } from '../../analysis/rewind/history.js';
import { type Column, MEANS, SESSION, type Subject } from './subject.js';

/** For a remark `x` about a commit or a push. */
export const GIT_ACTION: Record<string, Column> = {
  git_action: ['x.kind', "'commit' or 'push'."],
  git_command: ['x.text', 'The git command, shortened.'],
  evidence: ['x.evidence', "'inferred' from a command that ran, or only 'possible'."],
};

export const changes: Subject<ChangeRows> = {
  tables: {
    // Every step in order, for the rewind engine. The `listed` ones, one per call and path, are public.
    steps: {
      columns: {
        position: 'INTEGER NOT NULL',
        call: 'INTEGER NOT NULL',
        at: 'TEXT NOT NULL',
        runsUntil: 'TEXT',
        actor: 'TEXT NOT NULL',
        path: 'TEXT',
        target: 'TEXT NOT NULL',
        kind: 'TEXT NOT NULL',
        method: 'TEXT NOT NULL',
        action: 'TEXT NOT NULL',
        scope: 'TEXT NOT NULL',
        evidence: 'TEXT NOT NULL',
        seenBy: 'TEXT',
        origin: 'TEXT',
        movedTo: 'TEXT',
        linked: 'INTEGER NOT NULL',
        contentBefore: 'INTEGER NOT NULL',
        contentAfter: 'INTEGER NOT NULL',
        digestBefore: 'TEXT',
        digestAfter: 'TEXT',
        listed: 'INTEGER NOT NULL',
        restorable: 'INTEGER',
        base: 'TEXT',
      },
      key: ['position'],
      indexes: { by_path: '(path, at) WHERE listed', patterns: '(base, at) WHERE listed AND base IS NOT NULL' },
    },
    remarks: {
      columns: {
        position: 'INTEGER NOT NULL',
        call: 'INTEGER NOT NULL',
        at: 'TEXT NOT NULL',
        runsUntil: 'TEXT',
        kind: 'TEXT NOT NULL',
        text: 'TEXT NOT NULL',
        evidence: 'TEXT NOT NULL',
      },
      key: ['position'],
    },
    outsideWrites: {
      columns: { position: 'INTEGER NOT NULL', path: 'TEXT NOT NULL', at: 'TEXT NOT NULL' },
      key: ['position'],
    },
    reads: {
      columns: {
        position: 'INTEGER NOT NULL',
        call: 'INTEGER NOT NULL',
        path: 'TEXT NOT NULL',
        method: 'TEXT NOT NULL',
        partial: 'INTEGER NOT NULL',
        fromLine: 'INTEGER',
        toLine: 'INTEGER',
      },
      key: ['position'],
    },
  },
  views: {
    file_changes: {
      row: 'call and path that it changed',
      columns: {
        call_id: ['c.call_id', MEANS.call],
        ...SESSION,
        agent_id: ['c.agent', MEANS.agent],
        prompt_id: ['p.prompt_id', MEANS.prompt],
        ts: ['c.ts', MEANS.time],
        tool: ['c.tool', MEANS.tool],
        path: ['x.path', 'Absolute, with forward slashes.'],
        target: ['x.target', "'file'; 'pattern' for a glob or a folder; 'unknown' when path is NULL."],
        kind: [
          'x.kind',
          "'edit': the call supplies the content; 'file-op'; 'tooling'; 'opaque': the text does not show the effect.",
        ],
        method: [
          'x.method',
          "'sed', 'heredoc', 'redirect', 'tee', 'patch', 'script', the name of the program or tool, or a hook such as 'Stop hook'.",
        ],
        action: ['x.action', "'write', 'append', 'delete', 'mode' or 'unknown'. A move is a delete and a write."],
        scope: ['x.scope', "'project', 'generated' (dependencies and build output), 'scratch' or 'outside'."],
        evidence: [
          'x.evidence',
          "'observed' by Claude Code or the recorder, 'inferred' from a command that ran, or only 'possible'.",
        ],
        restorable: [
          'x.restorable',
          "1 if a code restore to the call's own prompt would undo it, 0 if not, NULL if in doubt.",
        ],
        seen_by: ['x.seen_by', "Who observed it: 'client' (Claude Code) or 'recorder'. NULL if neither did."],
        moved_to: [
          'x.moved_to',
          "For a delete that is half of a move, where the file went; '' if that is not known. Else NULL.",
        ],
      },
      from: `FROM derived_steps x
        JOIN derived_sessions s ON s.session = x.session
        JOIN fact_calls c ON c.id = x.call
        LEFT JOIN derived_calls d ON d.call = x.call
        LEFT JOIN fact_prompts p ON p.id = d.prompt
        WHERE x.listed`,
    },
    git_actions: {
      row: 'commit or push that a call made',
      columns: {
        call_id: ['c.call_id', MEANS.call],
        ...SESSION,
        ts: ['c.ts', MEANS.time],
        ...GIT_ACTION,
      },
      from: `FROM derived_remarks x
        JOIN derived_sessions s ON s.session = x.session
        JOIN fact_calls c ON c.id = x.call
        JOIN derived_calls d ON d.call = x.call
        WHERE x.kind <> 'assumption' AND d.owned`,
    },
    file_reads: {
      row: 'call and file range that it read',
      columns: {
        call_id: ['c.call_id', MEANS.call],
        ...SESSION,
        agent_id: ['c.agent', MEANS.agent],
        prompt_id: ['p.prompt_id', MEANS.prompt],
        message_id: ['c.message_id', MEANS.message],
        ts: ['c.ts', MEANS.time],
        tool: ['c.tool', MEANS.tool],
        path: ['x.path', 'Absolute, with forward slashes.'],
        method: ['x.method', "'Read', or the program that chose the lines."],
        partial: ['x.partial', '1 if only part of the file was read.'],
        from_line: ['x.from_line', 'The first line; negative counts from the end. NULL if whole or unknown.'],
        to_line: ['x.to_line', 'The last line, in the same way.'],
      },
      from: `FROM derived_reads x
        JOIN derived_sessions s ON s.session = x.session
        JOIN fact_calls c ON c.id = x.call
        LEFT JOIN derived_calls d ON d.call = x.call
        LEFT JOIN fact_prompts p ON p.id = d.prompt`,
    },
  },
};

const ROW_ONLY = ['position', 'listed', 'restorable', 'base'];

/** The columns that give a step back to the rewind engine. */
export const STEP_FIELDS = Object.keys(changes.tables.steps.columns).filter(
  (field) => !ROW_ONLY.includes(field),
) as (keyof Step)[];
