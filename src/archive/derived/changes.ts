import type { ChangeRows } from '../../analysis/derive/changes.js';
import { MEANS, SESSION, type Subject, type ViewColumn } from './subject.js';

/** For a remark `x` about a commit or a push. */
export const GIT_ACTION: Record<string, ViewColumn> = {
  git_action: ['x.kind', "'commit' or 'push'."],
  git_command: ['x.text', 'The git command, shortened.'],
  evidence: ['x.evidence', "'inferred' from a command that ran, or only 'possible'."],
};

export const changes: Subject<ChangeRows> = {
  tables: {
    changes: {
      columns: {
        position: 'INTEGER NOT NULL',
        call: 'INTEGER NOT NULL',
        at: 'TEXT NOT NULL',
        actor: 'TEXT NOT NULL',
        path: 'TEXT',
        target: 'TEXT NOT NULL',
        kind: 'TEXT NOT NULL',
        method: 'TEXT NOT NULL',
        action: 'TEXT NOT NULL',
        scope: 'TEXT NOT NULL',
        evidence: 'TEXT NOT NULL',
        seenBy: 'TEXT',
        knownFrom: 'TEXT NOT NULL',
        reachesAll: 'INTEGER NOT NULL',
        movedTo: 'TEXT',
        restorable: 'INTEGER',
        linesAdded: 'INTEGER',
        linesRemoved: 'INTEGER',
      },
      key: ['position'],
      indexes: { by_path: '(path, at)' },
    },
    remarks: {
      columns: {
        position: 'INTEGER NOT NULL',
        callId: 'TEXT NOT NULL',
        kind: 'TEXT NOT NULL',
        text: 'TEXT NOT NULL',
        evidence: 'TEXT NOT NULL',
      },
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
        known_from: [
          'x.known_from',
          "The records that it rests on, the surest first, with commas between: 'snapshot', 'client', 'command', 'git' or 'file-time'.",
        ],
        reaches_all: [
          "CASE WHEN x.target = 'pattern' THEN x.reaches_all END",
          'For a pattern: 1 if it changed every file that matched, as a removal or a move does, else 0.',
        ],
        lines_added: [
          'x.lines_added',
          "Lines that it added, where an edit's record, Claude Code's diff or an appended here-document shows them. Else NULL.",
        ],
        lines_removed: ['x.lines_removed', 'Lines that it removed. It is NULL just when lines_added is.'],
      },
      from: `FROM derived_changes x
        JOIN derived_sessions s ON s.session = x.session
        JOIN fact_calls c ON c.id = x.call
        LEFT JOIN derived_calls d ON d.call = x.call
        LEFT JOIN fact_prompts p ON p.id = d.prompt`,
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
        JOIN fact_calls c ON c.call_id = x.call_id AND c.session = x.session
        WHERE x.kind <> 'assumption'`,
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
