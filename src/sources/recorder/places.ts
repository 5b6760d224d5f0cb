// Where the recorder keeps things. docs/architecture.md says which of them later releases go on reading.
import { createHash } from 'node:crypto';
import { join } from 'node:path';

/** The version of the journal's lines and of the layout below. A new one gets a folder of its own. */
export const STORE_FORMAT = 1;

export class RecorderPlaces {
  /** The copy of the plugin that Claude Code runs. */
  readonly plugin: string;
  readonly store: string;
  readonly journals: string;
  readonly hookStates: string;
  readonly projects: string;
  /** The copies that `recover --apply` saves, with or without the recorder. */
  readonly replaced: string;
  /** The archive of the user's own history. */
  readonly database: string;

  /** `data` is ccsleuth's data folder. */
  constructor(readonly data: string) {
    this.plugin = join(data, 'recorder', 'plugin');
    this.store = join(data, 'recorder', `v${STORE_FORMAT}`);
    this.journals = join(this.store, 'journals');
    this.hookStates = join(this.store, 'hook-states');
    this.projects = join(this.store, 'projects');
    this.replaced = join(data, 'replaced');
    this.database = join(data, 'archive.db');
  }

  journal(sessionId: string): string {
    return join(this.journals, `${sessionId}.jsonl`);
  }

  hookState(sessionId: string): string {
    return join(this.hookStates, `${sessionId}.json`);
  }

  /** The folder that holds everything kept of one project's files. */
  project(root: string): ProjectPlaces {
    return new ProjectPlaces(join(this.projects, createHash('sha1').update(root).digest('hex').slice(0, 16)), root);
  }
}

/** The folder of shared lists. It lies among the sessions' folders, under a name that no session can have. */
export const LISTS = '.lists';

export class ProjectPlaces {
  /** A bare git repository that holds files' contents, and no trees or commits. */
  readonly contents: string;
  readonly lock: string;
  readonly sessions: string;
  readonly lists: string;

  /** `root` is the project's own folder, where that is known. */
  constructor(
    readonly folder: string,
    readonly root?: string,
  ) {
    this.contents = join(folder, 'contents.git');
    this.lock = join(folder, 'lock');
    this.sessions = join(folder, 'sessions');
    this.lists = join(this.sessions, LISTS);
  }

  /** For messages. */
  get name(): string {
    return this.root ?? this.folder;
  }

  manifest(sessionId: string): string {
    return join(this.sessions, sessionId, 'manifest.json');
  }

  /** The commits of repositories that the session removed, as git's bundles. */
  bundles(sessionId: string): string {
    return join(this.sessions, sessionId, 'commits');
  }

  summary(sessionId: string): string {
    return join(this.sessions, sessionId, 'summary.json');
  }
}

/** A session's id becomes a file name, so it may hold nothing that leads elsewhere. */
export const isSessionId = (text: string): boolean => /^[\w-]{1,100}$/.test(text);
