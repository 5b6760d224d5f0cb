// What a file held at one moment, and how well that is known.

/** Where content came from. docs/recover.md explains each. */
export type Basis =
  | 'recorder'
  | 'backup'
  | 'edit'
  | 'diff'
  | 'command'
  | 'read'
  | 'output'
  | 'git'
  | 'git-index'
  | 'git-stash'
  | 'git-history'
  | 'disk'
  | 'new-file';
