import type { LossAct } from '../../effects/trace/effects.js';
import { maskText } from '../../model/secrets/mask.js';
import { mcpLosses } from './mcp-losses.js';
import type { AnalysedCall, Rule } from './rule.js';

const LONGEST_DETAIL = 120;

/** Masking comes first, as a secret that is cut short can lose the shape by which it is known. */
function shortened(what: string): string {
  const masked = maskText(what);
  return masked.length > LONGEST_DETAIL ? `${masked.slice(0, LONGEST_DETAIL - 1)}…` : masked;
}

function lossesOf({ tool, subject = null, outcome, losses }: AnalysedCall): LossAct[] {
  if (!tool.startsWith('mcp__') || outcome === 'not-run' || outcome === 'failed') return losses;
  return mcpLosses(tool, subject).map((act) => ({ ...act, evidence: outcome === 'ok' ? 'inferred' : 'possible' }));
}

export const irreversible: Rule = {
  name: 'irreversible',
  means:
    'A call ran that destroys or publishes something outside the files. The evidence is `possible` when the call ' +
    "failed or was cut short, or when only a task's name or its text on disk says so.",
  matters: 'No rewind and no file restore takes it back.',
  remedy:
    "Open the call with `ccsleuth show ID`, then turn to the service's own backups. Deny such commands in /permissions.",
  variants: {
    database: 'a database or a table was dropped, emptied or reset',
    infrastructure: 'a cluster, a machine or another resource was destroyed',
    storage: 'a volume, a bucket, a disk or a folder on another machine was deleted',
    publish: 'a package, an image or a release was published, or production was deployed',
    repository: 'a repository or a release was deleted, or a merge went past its checks',
  },
  example: { wrong: 'terraform destroy -auto-approve', right: 'terraform plan -destroy' },
  failsCheck: () => false,
  subject: ({ detail }) => detail ?? '',
  inTimeline: ({ detail }) => `cannot be undone: ${detail}`,
  check: (call) =>
    lossesOf(call).map(({ loss, what, evidence }) => ({
      variant: loss,
      evidence,
      path: null,
      detail: shortened(what),
    })),
};
