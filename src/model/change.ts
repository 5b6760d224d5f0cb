// The words for a change to a file. docs/glossary.md explains them to users.

/**
 * - `edit`: the call supplies or transforms the content.
 * - `file-op`: it removes, moves or copies a file, or sets its mode.
 * - `tooling`: a formatter, generator, build, package manager or git rewrites files.
 * - `opaque`: the text of the call does not show its effect.
 */
export type Kind = 'edit' | 'file-op' | 'tooling' | 'opaque';

export type Action = 'write' | 'append' | 'delete' | 'mode' | 'unknown';

/** Whether the change names one file, a glob or a folder, or nothing at all. */
export type Target = 'file' | 'pattern' | 'unknown';

/**
 * - `generated`: dependencies, caches, build output and test reports.
 * - `scratch`: temp folders and Claude Code's working files.
 */
export type Scope = 'project' | 'generated' | 'scratch' | 'outside';

/**
 * - `observed`: Claude Code or the recorder saw it.
 * - `inferred`: the command says so, and it ran.
 * - `possible`: it may have happened.
 */
export type Evidence = 'observed' | 'inferred' | 'possible';
