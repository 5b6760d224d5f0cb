import type { SessionRows } from '../../session/row.js';
import { MEANS, SESSION, type Subject } from './subject.js';

export const sessions: Subject<SessionRows> = {
  tables: {
    sessions: {
      columns: {
        sessionId: 'TEXT NOT NULL',
        forkedFrom: 'TEXT',
        project: 'TEXT NOT NULL',
        title: 'TEXT',
        startedAt: 'TEXT NOT NULL',
        endedAt: 'TEXT NOT NULL',
        clientVersion: 'TEXT',
        entrypoint: 'TEXT',
        bashFirst: 'TEXT NOT NULL',
        machine: 'TEXT NOT NULL',
        repository: 'TEXT NOT NULL',
        remoteName: 'TEXT',
        startedBy: 'TEXT NOT NULL',
        teammate: 'TEXT',
      },
      key: [],
      indexes: { by_id: '(session_id)' },
    },
    prompts: {
      columns: { prompt: 'INTEGER PRIMARY KEY', owned: 'INTEGER NOT NULL', rewound: 'INTEGER NOT NULL' },
    },
  },
  views: {
    sessions: {
      row: 'session',
      columns: {
        session_id: ['s.session_id', "The session's own id."],
        forked_from: ['s.forked_from', 'The session whose history it repeats, if that is stored.'],
        project: ['s.project', "The session's first working folder."],
        title: ['s.title', 'The title that the user or Claude Code gave it, else its first prompt.'],
        started_at: ['s.started_at', 'The time of its first record. For a fork, of the first that is not a copy.'],
        ended_at: ['s.ended_at', 'The time of its last record.'],
        client_version: ['s.client_version', 'The last version of Claude Code that wrote to it.'],
        entrypoint: ['s.entrypoint', "How it was started; 'sdk-cli' is headless."],
        bash_first: ['s.bash_first', "Whether the model was told to work through Bash: 'on', 'off' or 'unknown'."],
        machine: ['s.machine', 'Whose history it came from: user@host, or the label given to `ingest --as`.'],
        repository: ['s.repository', 'The project, or for a worktree the main folder of its repository.'],
        started_by: [
          's.started_by',
          "'person'; 'program' if the entrypoint starts with sdk; or 'teammate' for a member of an agent team.",
        ],
        teammate: ['s.teammate', 'Its name in its agent team; NULL if it is no member of one.'],
        remote_name: ['s.remote_name', "The last part of its git remote's address, such as 'shop'; NULL if not known."],
      },
      from: `FROM derived_sessions s`,
    },
    prompts: {
      row: 'prompt that a person or a program sent',
      columns: {
        prompt_id: ['p.prompt_id', 'The uuid of its record.'],
        ...SESSION,
        ts: ['p.ts', MEANS.time],
        kind: ['p.kind', "'text', 'slash' or 'shell'."],
        text: ['p.text', 'Its first 300 characters.'],
        permission_mode: ['p.permission_mode', MEANS.mode],
        rewound: ['d.rewound', '1 if a rewind took it out of the conversation.'],
        record_file: ['f.path', MEANS.file],
        record_line: ['nullif(p.line, 0)', MEANS.line],
      },
      from: `FROM derived_prompts d
        JOIN derived_sessions s ON s.session = d.session
        JOIN fact_prompts p ON p.id = d.prompt
        LEFT JOIN sources f ON f.id = p.source
        WHERE d.owned`,
    },
  },
};
