import type { AgentRows } from '../../analysis/derive/agents.js';
import type { EventRows } from '../../analysis/derive/events.js';
import { MEANS, SESSION, type Subject } from './subject.js';

export const events: Subject<EventRows & AgentRows> = {
  tables: {
    // A row points to the fact that holds the rest. An event that no single record tells of is spelled out instead.
    events: {
      columns: {
        position: 'INTEGER NOT NULL',
        prompt: 'INTEGER',
        eventKey: 'INTEGER',
        ts: 'TEXT',
        kind: 'TEXT',
        name: 'TEXT',
        detail: 'TEXT',
        source: 'INTEGER',
        line: 'INTEGER',
      },
      key: ['position'],
    },
    agents: {
      columns: {
        position: 'INTEGER NOT NULL',
        agentId: 'TEXT',
        callId: 'TEXT',
        ts: 'TEXT NOT NULL',
        agentType: 'TEXT',
        description: 'TEXT',
        hasTranscript: 'INTEGER NOT NULL',
        reportedTokens: 'INTEGER',
      },
      key: ['position'],
    },
  },
  views: {
    agents: {
      row: 'subagent or workflow',
      columns: {
        agent_id: ['a.agent_id', 'As in `turns` and `tool_calls`; NULL if no record names it.'],
        ...SESSION,
        call_id: ['a.call_id', 'The call that first spawned it; NULL if that is not known.'],
        spawned_at: ['a.ts', 'When it began.'],
        agent_type: ['a.agent_type', "Such as 'Explore' or 'general-purpose'; 'workflow' for a workflow."],
        description: ['a.description', 'What the model said that it was for.'],
        has_transcript: [
          'a.has_transcript',
          '0 if its records were not found, so that its cost and changes are missing.',
        ],
        reported_tokens: ['a.reported_tokens', 'The tokens that its result reports, which cover only its last turn.'],
      },
      from: 'FROM derived_agents a JOIN derived_sessions s ON s.session = a.session',
    },
    events: {
      row: 'thing that happened besides prompts, turns and calls',
      columns: {
        ...SESSION,
        agent_id: ['e.agent', MEANS.agent],
        prompt_id: ['p.prompt_id', MEANS.prompt],
        call_id: ['e.call_id', 'The call that a hook ran for, or that started the task that a message is from.'],
        ts: ['coalesce(d.ts, e.ts)', MEANS.time],
        kind: [
          'coalesce(d.kind, e.kind)',
          "'queued-message' (typed in mid-turn), 'agent-message', 'compaction', 'api-error', 'hook', 'interrupt', " +
            "'mode-change', 'branch-change', 'instructions-loaded' or 'changed-outside'.",
        ],
        name: [
          'coalesce(d.name, e.name)',
          "The sender, a compaction's trigger, an error's status, the hook, the new mode or branch, or the file.",
        ],
        detail: [
          'coalesce(d.detail, e.detail)',
          "A queued message's first 2,000 characters, a summary, an error's text, a hook's command, or the old mode or branch.",
        ],
        status: [
          'e.status',
          "Of a hook: 'ok', 'failed', 'blocked', 'cancelled', or 'started' if its end was not recorded. " +
            "Of an API error: 'retried' or 'gave-up'. Of a background task: how it ended.",
        ],
        source_file: ['f.path', MEANS.file],
        source_line: ['nullif(coalesce(d.line, e.line), 0)', MEANS.line],
      },
      from: `FROM derived_events d
        JOIN derived_sessions s ON s.session = d.session
        LEFT JOIN fact_events e ON e.session = d.session AND e.event_key = d.event_key
        LEFT JOIN fact_prompts p ON p.id = d.prompt
        LEFT JOIN sources f ON f.id = coalesce(d.source, e.source)`,
    },
  },
};
