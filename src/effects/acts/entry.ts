import type { Loss } from '../trace/effects.js';

/** The uses of one program that cannot be undone, by what is lost. `forms.ts` explains the notation. */
export interface LossEntry extends Partial<Record<Loss, string[]>> {
  /** Uses that deploy, and count only where the command names production. */
  production?: string[];
  /** Uses that carry out a plan, and count only where the output says that something was destroyed. */
  applies?: string[];
  /** Options with which it changes nothing, besides `--dry-run` and `--help`. */
  unless?: string[];
  /** It runs the statements that it is given, in this language. */
  speaks?: Language;
}

export type Language = 'sql' | 'orm' | 'redis' | 'mongo' | 'http';

export type LossEntries = Record<string, LossEntry>;
