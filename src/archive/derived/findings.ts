import type { FindingRows } from '../../analysis/derive/changes.js';
import type { PlacedFinding } from '../../analysis/derive/secrets.js';
import { MEANS, SESSION, type Subject } from './subject.js';

export const findings: Subject<Pick<FindingRows, 'counts'> & { findings: PlacedFinding[] }> = {
  tables: {
    findings: {
      columns: {
        position: 'INTEGER NOT NULL',
        call: 'INTEGER',
        rule: 'TEXT NOT NULL',
        variant: 'TEXT NOT NULL',
        evidence: 'TEXT NOT NULL',
        path: 'TEXT',
        detail: 'TEXT',
        origin: 'TEXT',
        ts: 'TEXT',
        source: 'INTEGER',
        line: 'INTEGER',
      },
      key: ['position'],
    },
    counts: {
      columns: {
        position: 'INTEGER NOT NULL',
        ts: 'TEXT NOT NULL',
        model: 'TEXT',
        clientVersion: 'TEXT',
        permissionMode: 'TEXT',
        method: 'TEXT',
        bashCalls: 'INTEGER NOT NULL',
        bashEdits: 'INTEGER NOT NULL',
        toolEdits: 'INTEGER NOT NULL',
        fileOps: 'INTEGER NOT NULL',
        tooling: 'INTEGER NOT NULL',
        partialReads: 'INTEGER NOT NULL',
        guardOff: 'INTEGER NOT NULL',
      },
      key: ['position'],
    },
  },
  views: {
    findings: {
      row: 'tag that a rule gave a call',
      columns: {
        rule: ['x.rule', "Such as 'bash-edit' or 'no-checkpoint'; 'ccsleuth explain' lists them."],
        variant: ['x.variant', "Which form of it; 'ccsleuth explain RULE' lists them."],
        evidence: [
          'x.evidence',
          "'observed' by Claude Code or the recorder, 'inferred' from a command that ran, or only 'possible'.",
        ],
        call_id: [
          'coalesce(c.call_id, x.origin)',
          'The tool call; for a ! command or a secret in a prompt, the prompt.',
        ],
        ...SESSION,
        ts: ['coalesce(c.ts, x.ts)', MEANS.time],
        path: ['x.path', 'The file. A Bash edit has one tag, with the first of its files.'],
        detail: ['x.detail', 'A few words about it, for people to read.'],
        source_file: ['f.path', MEANS.file],
        source_line: ['coalesce(c.line, x.line)', MEANS.line],
      },
      from: `FROM derived_findings x
        JOIN derived_sessions s ON s.session = x.session
        LEFT JOIN fact_calls c ON c.id = x.call
        LEFT JOIN sources f ON f.id = coalesce(c.source, x.source)`,
    },
    call_counts: {
      row: 'minute of a session, split by the columns up to method',
      columns: {
        ...SESSION,
        ts: ['x.ts', 'The start of the minute.'],
        model: ['x.model', MEANS.model],
        client_version: ['x.client_version', MEANS.version],
        permission_mode: ['x.permission_mode', MEANS.mode],
        method: ['x.method', 'How the Bash edits in this row were made; NULL in the row that holds the other calls.'],
        bash_calls: ['x.bash_calls', 'All Bash calls.'],
        bash_edits: ['x.bash_edits', 'Bash calls that edited a project file.'],
        tool_edits: ['x.tool_edits', 'Edit-tool calls that changed a project file.'],
        file_ops: ['x.file_ops', 'Other Bash calls that moved, copied or deleted one.'],
        tooling: ['x.tooling', 'Other Bash calls in which a tool rewrote one.'],
        partial_reads: ['x.partial_reads', 'Bash calls that read part of a file.'],
        guard_off: ['x.guard_off', 'Bash calls that left stdin open; see the rule stdin-guard.'],
      },
      from: `FROM derived_counts x
        JOIN derived_sessions s ON s.session = x.session`,
    },
  },
};
