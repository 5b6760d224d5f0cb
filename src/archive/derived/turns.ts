import type { TurnRows } from '../../analysis/derive/turns.js';
import { MEANS, ORIGIN, SESSION, type Subject } from './subject.js';

export const turns: Subject<TurnRows> = {
  tables: {
    turns: {
      columns: {
        response: 'INTEGER NOT NULL',
        prompt: 'INTEGER',
        rewound: 'INTEGER NOT NULL',
        costUsd: 'REAL',
        idSuffix: 'TEXT NOT NULL',
      },
      key: ['response'],
    },
  },
  views: {
    turns: {
      row: 'API response, advisor iteration and declined attempt',
      columns: {
        turn_id: [
          'r.message_id || d.id_suffix',
          'The message id, with a suffix for an advisor iteration, a declined attempt or an id that a gateway reused.',
        ],
        message_id: ['r.message_id', MEANS.message],
        ...SESSION,
        agent_id: ['r.agent', MEANS.agent],
        prompt_id: ['p.prompt_id', 'The prompt that it belongs to, or that spawned its subagent; NULL if none.'],
        ts: ['r.ts', MEANS.time],
        model: ['r.model', MEANS.model],
        client_version: ['r.version', MEANS.version],
        git_branch: ['r.branch', 'The branch at the time.'],
        input_tokens: ['r.input', 'Input that was not cached.'],
        output_tokens: ['r.output', 'The largest count recorded for the response.'],
        cache_read_tokens: ['r.cache_read', 'Input read from the cache.'],
        cache_write_tokens: ['r.cache_write', 'Input written to the cache, for any lifetime.'],
        cache_write_1h_tokens: ['r.cache_write1h', 'The part of that written for an hour.'],
        web_searches: ['r.web_searches', 'Searches that the API billed.'],
        cost_usd: ['d.cost_usd', 'At API list prices; NULL if the model is unpriced.'],
        output_is_lower_bound: ['NOT r.finished', '1 if the final output count was never recorded.'],
        is_advisor: ['r.part > 0 AND NOT r.declined', '1 for an advisor iteration.'],
        rewound: ['d.rewound', '1 if a rewind took its prompt out of the conversation.'],
        context_tokens: ['r.context', 'All of its input, cached or not.'],
        skill: ['r.skill', 'The skill that it worked for, where Claude Code says so.'],
        ...ORIGIN,
      },
      from: `FROM derived_turns d
        JOIN derived_sessions s ON s.session = d.session
        JOIN fact_responses r ON r.id = d.response
        LEFT JOIN fact_prompts p ON p.id = d.prompt`,
    },
  },
};
