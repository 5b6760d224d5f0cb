import type { GitAct, LossAct, Read } from '../../effects/trace/effects.js';
import type { Claim } from '../../history/types.js';
import type { ListedChange } from '../../investigation/listed-changes.js';
import type { Certainty } from '../../model/change.js';
import type { CallOutcome } from '../../model/outcome.js';
import type { SeenSecret } from './sightings.js';

/** Something that is set up for the edit tools, and applies to the file. */
export interface Safeguard extends Omit<Tag, 'variant'> {
  kind: 'hook' | 'permission' | 'instructions';
}

/** The tools through which the model runs a command and waits for it. */
export const isModelShell = (tool: string): boolean => tool === 'Bash' || tool === 'PowerShell';

/** The model's edits of project files through a shell. */
export function shellEditsOf({ tool, changes }: AnalysedCall): ListedChange[] {
  if (!isModelShell(tool)) return [];
  return changes.filter(
    ({ kind, scope, evidence }) => kind === 'edit' && scope === 'project' && evidence !== 'possible',
  );
}

/** A call, with all that is known of its effects. What is optional is not known of a command on its own. */
export interface AnalysedCall {
  tool: string;
  command: string | null;
  outcome: CallOutcome;
  changes: ListedChange[];
  reads: Read[];
  readsStdin: boolean;
  gitActs: GitAct[];
  losses: LossAct[];
  /** What a tool other than a shell was given. */
  subject?: string | null;
  /** At most one of each kind, for an edit of these files. */
  safeguardsOf?(paths: string[]): Safeguard[];
  /** For a call that was interrupted, how long it had run. */
  seconds?: number;
  /** For a command on its own. A session's secrets are tagged together, so that each is tagged once. */
  secrets?: SeenSecret[];
  /** Edits that the command announced, and that the recorder saw not happen. */
  missed?: Claim[];
}

/** What a rule says about a call. */
export interface Tag {
  variant: string;
  evidence: Certainty;
  path: string | null;
  detail: string | null;
}

/** A tag as a page shows it: `file` is its path, shortened for the reader. */
export interface ShownTag extends Pick<Tag, 'variant' | 'detail'> {
  file: string;
}

export interface Rule {
  name: string;
  means: string;
  matters: string;
  remedy: string;
  /** The meaning of each variant. */
  variants: Record<string, string>;
  /** A command that the rule tags, and one that does the same work and is not tagged. */
  example: { wrong: string; right: string };
  /** Whether a finding of that variant makes `findings --check` fail. */
  failsCheck(variant: string): boolean;
  /** What a finding is about, for a table that shows its rule and variant beside it. */
  subject(tag: ShownTag): string;
  /** A few words for a session's timeline; null where the command or its changes already say it. */
  inTimeline(tag: ShownTag): string | null;
  check(call: AnalysedCall): Tag[];
}
