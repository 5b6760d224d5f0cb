// What the recorder keeps to. docs/recorder.md states the same figures.

const MB = 1024 * 1024;
export const DAY_MS = 24 * 60 * 60 * 1000;

/** A change to a larger file is noticed, but its content is not kept. */
export const MAX_FILE_BYTES = 10 * MB;
export const MAX_STORE_BYTES = 2048 * MB;
/** What one snapshot may add. It leaves room in the store for later changes and for other projects. */
export const MAX_SNAPSHOT_BYTES = 1024 * MB;
export const CONTENT_DAYS = 14;
/** Journals are small, and must last until the next time that ccsleuth is run. */
export const JOURNAL_DAYS = 90;
/** The store is pruned once a day, and whenever a session has added this much. */
export const PRUNE_AFTER_BYTES = 128 * MB;

/** A folder that git ignores is recorded only if it is this small when a session first sees it. */
export const IGNORED_FOLDER = { files: 200, bytes: 20 * MB };
/** Of the files that git tracks inside skipped folders. */
export const MAX_SINGLE_FILES = 2000;

/** Above this, Claude Code waits for one snapshot a turn and not for one a call. */
export const LARGE_PROJECT_FILES = 20_000;
export const MAX_PROJECT_FILES = 200_000;
/** More changes than this in one snapshot are not listed, and that time counts as not recorded. */
export const MAX_CHANGES = 20_000;

/** Claude Code waits for a hook, so a snapshot with more than this to read is left to a detached process. */
export const IN_HOOK = { files: 2000, bytes: 32 * MB };
/** A hook waits for another snapshot only until that one is this old. */
export const LOCK_WAIT_MS = 3000;
