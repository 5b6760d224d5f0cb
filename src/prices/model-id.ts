// How Bedrock, Vertex, gateways and the client spell a model.

const RESOURCE_PATH = /^.*\//;
const BEDROCK_PREFIX = /^(?:([a-z-]+)\.)?anthropic\./;
const SUFFIXES = /(?:-\d{8}|-latest)?(?:-v\d+(?::\d+)?)?(?:@\d{8})?(?:\[1m\])?$/i;

export interface ModelId {
  /** Without provider, date or revision. Never shortened further: `claude-opus-5-6` is not `claude-opus-5`. */
  name: string;
  /** The id names a Bedrock region, such as `eu.`, as against `global.`. */
  regional: boolean;
}

export function parseModelId(id: string): ModelId {
  const local = id.replace(RESOURCE_PATH, '');
  const region = BEDROCK_PREFIX.exec(local)?.[1];
  return {
    name: local.replace(BEDROCK_PREFIX, '').replace(SUFFIXES, ''),
    regional: region !== undefined && region !== 'global',
  };
}
