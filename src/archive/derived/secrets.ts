import type { SecretRows } from '../../analysis/derive/secrets.js';
import { MEANS, SESSION, type Subject } from './subject.js';

export const secrets: Subject<SecretRows> = {
  tables: {
    secrets: {
      columns: {
        secretId: 'TEXT NOT NULL',
        variant: 'TEXT NOT NULL',
        kind: 'TEXT NOT NULL',
        name: 'TEXT',
        path: 'TEXT',
        times: 'INTEGER NOT NULL',
        ts: 'TEXT NOT NULL',
        lastTs: 'TEXT NOT NULL',
        origin: 'TEXT NOT NULL',
        source: 'INTEGER NOT NULL',
        line: 'INTEGER NOT NULL',
      },
      key: ['secretId'],
    },
  },
  views: {
    secrets: {
      row: 'secret, or file of secrets, in a session',
      columns: {
        secret_id: ['x.secret_id', 'The same for one secret in every session. The value cannot be had from it.'],
        kind: ['x.kind', "Such as 'GitHub token', 'password', 'private key' or 'environment file'."],
        name: ['x.name', 'The variable, host or program that it was given to, if any.'],
        path: ['x.path', 'The file that holds it, if known.'],
        variant: ['x.variant', "How it was first seen: 'printed', 'typed' or 'file-used'."],
        times: ['x.times', 'How many calls and prompts had it.'],
        ...SESSION,
        ts: ['x.ts', 'When it was first seen.'],
        last_ts: ['x.last_ts', 'When it was last seen.'],
        call_id: ['x.origin', 'The first call that had it, or the first prompt.'],
        source_file: ['f.path', MEANS.file],
        source_line: ['x.line', MEANS.line],
      },
      from: `FROM derived_secrets x
        JOIN derived_sessions s ON s.session = x.session
        LEFT JOIN sources f ON f.id = x.source`,
    },
  },
};
