import type { CallRows } from '../../analysis/call-rows.js';
import { MEANS, SESSION, type Subject } from './subject.js';

export const calls: Subject<CallRows> = {
  tables: {
    calls: {
      columns: {
        call: 'INTEGER PRIMARY KEY',
        owned: 'INTEGER NOT NULL',
        prompt: 'INTEGER',
        response: 'INTEGER',
        endedAt: 'TEXT',
        cwd: 'TEXT NOT NULL',
        outcome: 'TEXT NOT NULL',
        countsAs: 'TEXT',
        exitCode: 'INTEGER',
        refusedBy: 'TEXT',
        resultBytes: 'INTEGER',
        resultLine: 'INTEGER',
        costUsd: 'REAL',
        checkResult: 'TEXT',
        checkKinds: 'TEXT',
      },
    },
  },
  views: {
    tool_calls: {
      row: 'tool call, and ! command',
      columns: {
        call_id: ['c.call_id', MEANS.call],
        ...SESSION,
        agent_id: ['c.agent', MEANS.agent],
        prompt_id: ['p.prompt_id', MEANS.prompt],
        message_id: ['c.message_id', MEANS.message],
        ts: ['c.ts', MEANS.time],
        ended_at: ['d.ended_at', 'The time of its result; NULL if there is none.'],
        duration_ms: [
          'CAST(round((julianday(d.ended_at) - julianday(c.ts)) * 86400000) AS INTEGER)',
          'From call to result, with any wait at a dialog.',
        ],
        tool: ['c.tool', MEANS.tool],
        command: ['c.command', 'The whole command, for shell tools.'],
        cwd: ['d.cwd', 'The folder in which it started.'],
        outcome: ['d.outcome', "'ok', 'failed', 'not-run', 'interrupted', 'timed-out', 'background' or 'no-result'."],
        counts_as: [
          'd.counts_as',
          "'bash-edit' or 'tool-edit' in the ratio; 'file-op' or 'tooling' beside it; else NULL.",
        ],
        model: ['r.model', MEANS.model],
        client_version: ['r.version', MEANS.version],
        permission_mode: ['p.permission_mode', MEANS.mode],
        source_file: ['f.path', MEANS.file],
        source_line: ['c.line', MEANS.line],
        description: ['c.description', 'What the model said that the call was for.'],
        subject: ['coalesce(c.path, c.subject)', 'The path, URL, pattern, skill or type of agent that it was given.'],
        exit_code: ['d.exit_code', 'The exit code of a shell command that ran to its end; else NULL.'],
        refused_by: [
          'd.refused_by',
          "For a call that was not run: 'user', 'hook', 'permission', 'claude-code', or 'unknown' if the record does not say.",
        ],
        result_bytes: ['d.result_bytes', 'The size of the text that the model got back.'],
        cost_usd: [
          'd.cost_usd',
          'An equal share of the turn that made it, so that sums are right. Turns with no call are in no share.',
        ],
        result_line: ['d.result_line', 'The line of its result, if that is in the same file.'],
        check_result: [
          'd.check_result',
          "'passed' or 'failed' for a test, build, type check or lint; NULL if it is none, or its output does not say.",
        ],
        check_kinds: [
          'd.check_kinds',
          "'test', 'other' for a build, type check or lint, or 'other,test' for both. NULL if it ran no check.",
        ],
      },
      from: `FROM derived_calls d
        JOIN derived_sessions s ON s.session = d.session
        JOIN fact_calls c ON c.id = d.call
        LEFT JOIN fact_prompts p ON p.id = d.prompt
        LEFT JOIN fact_responses r ON r.id = d.response
        LEFT JOIN sources f ON f.id = c.source
        WHERE d.owned`,
    },
  },
};
