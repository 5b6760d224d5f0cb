import type { AgentRows } from '../../analysis/derive/agents.js';
import type { EventRows } from '../../analysis/derive/events.js';
import { MEANS, SESSION, type Subject } from './subject.js';

const EVENTS = `
  SELECT s.session_id, s.project, e.agent, p.prompt_id, e.call_id, coalesce(d.ts, e.ts) AS ts,
    coalesce(d.kind, e.kind) AS kind, coalesce(d.name, e.name) AS name, coalesce(d.detail, e.detail) AS detail,
    e.status, f.path AS file, coalesce(d.line, e.line) AS line
  FROM derived_events d
    JOIN derived_sessions s ON s.session = d.session
    LEFT JOIN fact_events e ON e.session = d.session AND e.event_key = d.event_key
    LEFT JOIN fact_prompts p ON p.id = d.prompt
    LEFT JOIN sources f ON f.id = coalesce(d.source, e.source)`;

const HOOK_STARTS = `
  SELECT s.session_id, s.project, c.agent, p.prompt_id, c.call_id,
    CASE WHEN h.name GLOB 'Post*' THEN coalesce(d.ended_at, c.ts) ELSE c.ts END,
    'hook', h.name, h.command, 'started', f.path, c.line
  FROM derived_hook_starts h
    JOIN derived_sessions s ON s.session = h.session
    JOIN json_each(h.calls) listed
    JOIN derived_calls d ON d.call = listed.value
    JOIN fact_calls c ON c.id = d.call
    LEFT JOIN fact_prompts p ON p.id = d.prompt
    LEFT JOIN sources f ON f.id = c.source`;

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
    hookStarts: {
      columns: { name: 'TEXT', command: 'TEXT', calls: 'TEXT NOT NULL' },
    },
    pullRequests: {
      columns: {
        url: 'TEXT NOT NULL',
        repository: 'TEXT',
        number: 'INTEGER',
        ts: 'TEXT NOT NULL',
        eventKey: 'INTEGER NOT NULL',
      },
      key: ['url'],
      indexes: { by_url: '(url)' },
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
    pull_requests: {
      row: 'pull request that Claude Code linked to a session',
      columns: {
        url: ['x.url', 'Its address.'],
        repository: ['x.repository', "The repository on its host, such as 'ann/shop'."],
        number: ['x.number', 'Its number in that repository.'],
        session_id: ['s.session_id', 'The first session that was linked to it.'],
        ts: ['x.ts', 'When it was first linked.'],
        project: SESSION.project,
        source_file: ['f.path', MEANS.file],
        source_line: ['e.line', MEANS.line],
      },
      from: `FROM derived_pull_requests x
        JOIN derived_sessions s ON s.session = x.session
        JOIN fact_events e ON e.session = x.session AND e.event_key = x.event_key
        LEFT JOIN sources f ON f.id = e.source
        WHERE NOT EXISTS (
          SELECT 1 FROM derived_pull_requests y JOIN derived_sessions t ON t.session = y.session
          WHERE y.url = x.url AND (y.ts, t.started_at, t.session_id) < (x.ts, s.started_at, s.session_id))`,
    },
    events: {
      row: 'thing that happened besides prompts, turns and calls',
      columns: {
        session_id: ['session_id', SESSION.session_id[1]],
        project: ['project', SESSION.project[1]],
        agent_id: ['agent', MEANS.agent],
        prompt_id: ['prompt_id', MEANS.prompt],
        call_id: ['call_id', 'The call that a hook ran for, or that started the task that a message is from.'],
        ts: ['ts', MEANS.time],
        kind: [
          'kind',
          "'queued-message' (typed while Claude worked), 'side-command' (such as /btw), 'agent-message', 'compaction', " +
            "'api-error', 'hook', 'interrupt', 'mode-change', 'branch-change', 'instructions-loaded' or 'changed-outside'.",
        ],
        name: [
          'name',
          "The sender, a compaction's trigger, an error's status, the hook, the new mode or branch, or the file.",
        ],
        detail: [
          'detail',
          "A queued message's first 2,000 characters, a summary, an error's text, a hook's command, or the old mode or branch.",
        ],
        status: [
          'status',
          "Of a hook: 'ok', 'failed', 'blocked', 'cancelled', or 'started' if its end was not recorded. " +
            "Of an API error: 'retried' or 'gave-up'. Of a background task: how it ended.",
        ],
        source_file: ['file', MEANS.file],
        source_line: [
          'nullif(line, 0)',
          `${MEANS.line} A hook that is only known to have started has the line of its call.`,
        ],
      },
      from: `FROM (${EVENTS} UNION ALL ${HOOK_STARTS})`,
    },
  },
};
