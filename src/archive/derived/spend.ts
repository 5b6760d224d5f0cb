// Turns, savings and habits summed by minute. They hold no text of a conversation, so they can be exported whole.
import type { TurnRows } from '../../analysis/spend/turns.js';
import { MEANS, SESSION, type Subject, type ViewColumn } from './subject.js';

export const DOLLARS = {
  costUsd: 'REAL',
  inputUsd: 'REAL',
  outputUsd: 'REAL',
  cacheReadUsd: 'REAL',
  cacheWriteUsd: 'REAL',
};

/** For a view that calls a table with those columns `d`. */
export const DOLLARS_BY_KIND: Record<string, ViewColumn> = {
  input_usd: ['d.input_usd', 'The part of `cost_usd` for uncached input. The four parts leave out only web searches.'],
  output_usd: ['d.output_usd', 'The part for output.'],
  cache_read_usd: ['d.cache_read_usd', 'The part for reading from the cache.'],
  cache_write_usd: ['d.cache_write_usd', 'The part for writing to the cache.'],
};

const PLACE: Record<string, ViewColumn> = {
  ...SESSION,
  // Unlike a join, this costs nothing in a query that does not ask for it.
  prompt_id: ['(SELECT prompt_id FROM fact_prompts WHERE id = d.prompt)', MEANS.prompt],
  ts: ['d.ts', 'The time of the first of its turns, as ISO 8601 in UTC.'],
};

export const spend: Subject<Omit<TurnRows, 'turns'>> = {
  tables: {
    spend: {
      columns: {
        position: 'INTEGER NOT NULL',
        ts: 'TEXT NOT NULL',
        lastTs: 'TEXT NOT NULL',
        prompt: 'INTEGER NOT NULL',
        model: 'TEXT NOT NULL',
        promptModel: 'TEXT',
        clientVersion: 'TEXT',
        branch: 'TEXT',
        bySubagent: 'INTEGER NOT NULL',
        agentType: 'TEXT',
        skill: 'TEXT',
        turns: 'INTEGER NOT NULL',
        lowerBoundTurns: 'INTEGER NOT NULL',
        input: 'INTEGER NOT NULL',
        output: 'INTEGER NOT NULL',
        cacheRead: 'INTEGER NOT NULL',
        cacheWrite: 'INTEGER NOT NULL',
        ...DOLLARS,
        savingUsd: 'REAL',
        hourCacheUsd: 'REAL NOT NULL',
        cacheWrite1h: 'INTEGER NOT NULL',
        webSearches: 'INTEGER NOT NULL',
        speed: 'TEXT',
        geo: 'TEXT',
        tier: 'TEXT',
        contextStep: 'INTEGER NOT NULL',
      },
      // So that sums by prompt need no sorting.
      key: ['prompt', 'position'],
    },
    savings: {
      columns: {
        spend: 'INTEGER NOT NULL',
        ts: 'TEXT NOT NULL',
        prompt: 'INTEGER NOT NULL',
        name: 'TEXT NOT NULL',
        turns: 'INTEGER NOT NULL',
        usd: 'REAL NOT NULL',
        turnsUsd: 'REAL NOT NULL',
      },
      key: ['name', 'spend'],
    },
    habits: {
      columns: { ts: 'TEXT NOT NULL', byShell: 'INTEGER NOT NULL', byTools: 'INTEGER NOT NULL' },
      key: ['ts'],
    },
  },
  views: {
    spend: {
      row: 'minute of turns that share a prompt, model, branch, type of agent, skill and rate',
      columns: {
        ...PLACE,
        last_ts: ['d.last_ts', 'The time of the last.'],
        model: ['d.model', MEANS.model],
        prompt_model: ['d.prompt_model', "The model of the prompt's first turn."],
        client_version: ['d.client_version', MEANS.version],
        git_branch: ['d.branch', 'The branch at the time.'],
        thread: [
          "CASE WHEN s.started_by = 'teammate' THEN 'teammates' WHEN d.by_subagent THEN 'subagents' ELSE 'main' END",
          "'main', 'subagents', or 'teammates' for the members of an agent team and their subagents.",
        ],
        agent_type: ['d.agent_type', 'As in `agents`; NULL on the main thread, or if not known.'],
        skill: ['d.skill', 'As in `turns`.'],
        bash_first: ['s.bash_first', 'As in `sessions`.'],
        turns: ['d.turns', 'How many turns are summed here.'],
        lower_bound_turns: ['d.lower_bound_turns', 'Those whose final output count was never recorded.'],
        input_tokens: ['d.input', 'Input that was not cached.'],
        output_tokens: ['d.output', 'Output.'],
        cache_read_tokens: ['d.cache_read', 'Input read from the cache.'],
        cache_write_tokens: ['d.cache_write', 'Input written to the cache.'],
        cost_usd: ['d.cost_usd', 'At API list prices; NULL if the model is unpriced.'],
        ...DOLLARS_BY_KIND,
        saving_usd: ['d.saving_usd', 'The part of `cost_usd` that is in `savings`.'],
        started_by: ['s.started_by', 'As in `sessions`.'],
        hour_cache_usd: [
          'd.hour_cache_usd',
          'What the one-hour cache would have saved; negative if it would have cost more.',
        ],
        cache_write_1h_tokens: ['d.cache_write1h', 'The part of `cache_write_tokens` that was written for an hour.'],
        web_searches: ['d.web_searches', 'As in `turns`.'],
        speed: ['d.speed', 'As in `turns`.'],
        geo: ['d.geo', "Where inference ran, such as 'us'; NULL if it was not recorded."],
        tier: ['d.tier', "The service tier, such as 'standard'; NULL if it was not recorded."],
        context_step: ['d.context_step', "Each turn's context, rounded up to 100,000 tokens."],
      },
      from: 'FROM derived_spend d JOIN derived_sessions s ON s.session = d.session',
    },
    savings: {
      row: 'row of `spend` and way in which it could have cost less',
      columns: {
        ...PLACE,
        name: [
          'd.name',
          "'cache-' and a `cache_rebuild` of `turns`, such as 'cache-idle'; or 'rewound', 'hangs', " +
            "'repeat-slices', 'large-results' or 'long-context'.",
        ],
        turns: ['d.turns', 'The turns that it concerns. A turn can be under several names.'],
        usd: ['d.usd', 'What could have been saved. No dollar is in two rows.'],
        turns_usd: ['d.turns_usd', 'The whole cost of those turns, which can be added up only within one name.'],
      },
      from: 'FROM derived_savings d JOIN derived_sessions s ON s.session = d.session',
    },
  },
};
