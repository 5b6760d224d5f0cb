import type { TurnRows } from '../../analysis/spend/turns.js';
import { DOLLARS, DOLLARS_BY_KIND, spend } from './spend.js';
import { MEANS, SESSION, type Subject } from './subject.js';

export const turns: Subject<TurnRows> = {
  tables: {
    turns: {
      columns: {
        response: 'INTEGER NOT NULL',
        prompt: 'INTEGER',
        rewound: 'INTEGER NOT NULL',
        idSuffix: 'TEXT NOT NULL',
        skill: 'TEXT',
        webSearches: 'INTEGER NOT NULL',
        ...DOLLARS,
        cacheRebuild: 'TEXT',
        rebuildUsd: 'REAL',
        slicedPath: 'TEXT',
        slicedBy: 'TEXT',
        isRepeatSlice: 'INTEGER NOT NULL',
      },
      key: ['response'],
      // Few turns are of either kind, so reports on them need not visit the rest.
      indexes: { sliced: '(sliced_by, sliced_path) WHERE sliced_path IS NOT NULL', rewound: '(rewound) WHERE rewound' },
    },
    ...spend.tables,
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
        web_searches: ['d.web_searches', 'The searches that its usage, or the results of its WebSearch calls, count.'],
        cost_usd: ['d.cost_usd', 'At API list prices; NULL if the model is unpriced.'],
        output_is_lower_bound: ['NOT r.finished', '1 if the final output count was never recorded.'],
        is_advisor: ['r.part > 0 AND NOT r.declined', '1 for an advisor iteration.'],
        rewound: ['d.rewound', '1 if a rewind took its prompt out of the conversation.'],
        context_tokens: ['r.context', 'All of its input, cached or not.'],
        skill: ['d.skill', 'The skill that it worked for: as recorded, or else from a Skill call to the next prompt.'],
        ...DOLLARS_BY_KIND,
        cache_rebuild: [
          'd.cache_rebuild',
          "Why it missed the cache that its thread had filled: 'idle', 'model-switch', 'compaction', 'setting' (effort " +
            "or speed), a change to the 'system' prompt, the 'tools' or earlier 'messages', or 'other'; NULL if it did not.",
        ],
        rebuild_usd: ['d.rebuild_usd', 'What the missed tokens cost beyond reading them from the cache.'],
        sliced_path: ['d.sliced_path', 'The file that it read a part of; of several, the first by name.'],
        sliced_by: ['d.sliced_by', 'The tool that read that part.'],
        is_repeat_slice: [
          'd.is_repeat_slice',
          '1 if it only read more of files that its thread had sliced under the same prompt, unchanged since.',
        ],
        effort: ['r.effort', "The effort level, such as 'high'; NULL if it was not recorded."],
        speed: ['r.speed', "'standard' or 'fast'; NULL if it was not recorded."],
      },
      from: `FROM derived_turns d
        JOIN derived_sessions s ON s.session = d.session
        JOIN fact_responses r ON r.id = d.response
        LEFT JOIN fact_prompts p ON p.id = d.prompt`,
    },
    ...spend.views,
  },
};
