// How Bedrock, Vertex, gateways and Claude Code spell a model.

const RESOURCE_PATH = /^.*\//;
/** As in `eu.anthropic.`, `anthropic--` and `databricks-`. Only Bedrock puts a region first. */
const PROVIDER = /^(?:(?:(?<region>[a-z-]+)\.)?anthropic[.:-]+|databricks-)/;

/** Endings that do not change the price, in the order in which they come off. */
const ENDINGS = [
  /\[1m\]$/,
  /[:-](?:thinking|thought|think|beta)$/,
  /@(?:\d{8}|default|latest)$/,
  /-v\d+(?::\d+)?(?::\d+k)?$/,
  /-(?:\d{8}|\d{4}-\d\d-\d\d|latest)$/,
];

const FAST = /-fast$/;
const BATCH = /[:-]batch$/;
const VERSION_FIRST = /^claude-(?<version>\d(?:-\d)?)-(?<family>[a-z]+)$/;
const FAMILY_FIRST = /^claude-(?<family>[a-z]+)-(?<version>\d(?:-\d)?)$/;

export interface ModelId {
  /** As the price list has it. The version is never shortened: `claude-opus-5-6` is not `claude-opus-5`. */
  name: string;
  /** The id names a Bedrock region, such as `eu.`, as against `global.`. */
  regional: boolean;
  /** Some gateways sell fast mode, and the batch tier, as models of their own. */
  fast: boolean;
  batch: boolean;
}

/** Anthropic put the version first up to Claude 3.7, and the family first since. Gateways use either order. */
function inAnthropicOrder(name: string): string {
  const { family, version } = (VERSION_FIRST.exec(name) ?? FAMILY_FIRST.exec(name))?.groups ?? {};
  if (!family || !version) return name;
  return version.startsWith('3') ? `claude-${version}-${family}` : `claude-${family}-${version}`;
}

export function parseModelId(id: string): ModelId {
  const local = id.toLowerCase().replace(RESOURCE_PATH, '');
  const region = PROVIDER.exec(local)?.groups?.region;
  let name = local.replace(PROVIDER, '');
  for (const ending of ENDINGS) name = name.replace(ending, '');
  return {
    name: inAnthropicOrder(name.replace(FAST, '').replace(BATCH, '').replaceAll('.', '-')),
    regional: region !== undefined && region !== 'global',
    fast: FAST.test(name),
    batch: BATCH.test(name),
  };
}
