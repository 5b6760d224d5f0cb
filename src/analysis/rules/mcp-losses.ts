// What an MCP tool destroys or publishes, going by its name, or by the SQL that it is given.
import { destructionsIn } from '../../effects/acts/statements.js';
import type { Loss, LossAct } from '../../effects/trace/effects.js';

const DESTROYS =
  /\b(?:delete|drop|destroy|truncate|purge|reset|terminate|wipe|flush|flushall|flushdb|uninstall|remove(?= volume| bucket))\b/;
/** A name with one of these words only looks or prepares, as `preview_delete` and `get_deploy` do. */
const ONLY_LOOKS = /\b(?:get|list|read|search|describe|check|preview|plan|dry|validate|status|logs?|cancel|draft)\b/;
/** The last word of a name says what goes: `delete_repository_comment` leaves the repository. */
const THINGS: [Loss, RegExp][] = [
  ['repository', /\b(?:repo|repository|release)$/],
  ['database', /\b(?:databases?|db|tables?|collections?|schema|dataset)$/],
  ['storage', /\b(?:buckets?|volumes?|snapshots?|backups?|disks?|s3 objects?)$/],
  [
    'infrastructure',
    /\b(?:clusters?|instances?|namespace|pods?|stack|deployment|droplet|server|service|worker|app|vm|project)$/,
  ],
];
/** On these servers the plainer words are enough: `delete_branch`, `resources_delete`. */
const SERVERS: [Loss, RegExp, RegExp][] = [
  ['database', /supabase|neon|planetscale|turso|postgres|sql|redis|mongo/i, /^(?:|all|db|branch|project)$/],
  [
    'infrastructure',
    /kube|k8s|helm|terraform|pulumi|aws|azure|gcp|vercel|railway/i,
    /^(?:|kubectl|terraform|helm|resources?|project|helm chart)$/,
  ],
];
const PUBLISHES =
  /^(?:publish (?:package|release|crate)|npm publish|create release|deploy(?: \w+)* prod(?:uction)?|deploy (?:to vercel|site|edge function))$/;

function lossByName(server: string, words: string): Loss | undefined {
  if (ONLY_LOOKS.test(words)) return;
  if (PUBLISHES.test(words)) return 'publish';
  if (!DESTROYS.test(words)) return;
  const thing = words.replace(DESTROYS, '').trim();
  // A document has tables too, and a design has collections.
  if (/figma|notion|docs|word|excel|sheets|browser|playwright/i.test(server)) return;
  const found = SERVERS.find(([, name, things]) => name.test(server) && things.test(thing));
  return (found ?? THINGS.find(([, things]) => things.test(thing)))?.[0];
}

export function mcpLosses(tool: string, subject: string | null): Omit<LossAct, 'evidence'>[] {
  const [, server, name] = /^mcp__(.+?)__(.+)$/.exec(tool) ?? [];
  if (!server || !name) return [];
  const words = name.replace(/(?<=[a-z])(?=[A-Z])|[_-]+/g, ' ').toLowerCase();
  if (/\b(?:sql|query|migration|execute)\b/.test(words) && !ONLY_LOOKS.test(words) && !/explain|docs/.test(words))
    return destructionsIn('sql', [], subject ?? '').map(({ loss, statement }) => ({
      loss,
      what: `${statement} (${server})`,
    }));
  const loss = lossByName(server, words);
  return loss ? [{ loss, what: `${[name, subject].filter(Boolean).join(' ')} (${server})` }] : [];
}
