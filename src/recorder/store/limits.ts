// What the recorder keeps to. docs/recorder.md states the same figures.
import { DAY_MS } from '../../model/time/bounds.js';

const MB = 1024 * 1024;

/** A change to a larger file is noticed, but its content is kept only if a call is about to change it. */
export const MAX_FILE_BYTES = 10 * MB;
export const MAX_STORE_BYTES = 2048 * MB;
/** What one snapshot may add. It leaves room in the store for later changes and for other projects. */
export const MAX_SNAPSHOT_BYTES = 1024 * MB;
/** For snapshots, and for the copies that `recover --apply` saves. */
export const CONTENT_DAYS = 14;
/** What was last used by then has expired. With 0 days that is everything, whatever the clock said at the time. */
export const cutoffOf = (days: number): number => (days === 0 ? Infinity : Date.now() - days * DAY_MS);
/** When the store is full, the only copy of a file that was lost this lately goes last. */
export const RECENT_LOSS_DAYS = 7;
/** A version that takes more of the store than this gives way early, unless it is such a copy. */
export const LARGE_VERSION_BYTES = 100 * 1024;
/** Journals are small, and must last until the next time that ccsleuth is run. */
export const JOURNAL_DAYS = 90;
/** The store is pruned once a day, and whenever a session has added this much. */
export const PRUNE_AFTER_BYTES = 128 * MB;

/** A folder that git ignores is recorded only if it is this small when a session first sees it. */
export const IGNORED_FOLDER = { files: 5000, bytes: 100 * MB };
/** The same for one that is named like build output, such as `dist`, which each build rewrites. */
export const IGNORED_OUTPUT = { files: 500, bytes: 20 * MB };
/** Of the files that git tracks inside skipped folders. */
export const MAX_SINGLE_FILES = 2000;

/** What is saved before one call, beyond what the snapshots hold. Claude Code waits for it. */
export const BEFORE_CALL = { files: 20_000, bytes: 512 * MB, ms: 15_000 };
/** A large file up to this size is also copied before a command that does not say which files it changes. */
export const UNNAMED_FILE_BYTES = 64 * MB;
/** How many names outside the project's scan stay watched from one prompt to the next. */
export const KEPT_WATCH_COST = 5000;

/** Above this, Claude Code waits for one snapshot a prompt and not for one a call. */
export const LARGE_PROJECT_FILES = 20_000;
export const MAX_PROJECT_FILES = 200_000;

/** Claude Code waits for a hook, so a snapshot with more than this to read is left to a detached process. */
export const IN_HOOK = { files: 2000, bytes: 32 * MB };
/** A hook waits for another snapshot only until that one is this old. */
export const LOCK_WAIT_MS = 3000;
