// Parses Python with Lezer, into parts that are easier to take apart than its own nodes.
import type { SyntaxNode } from '@lezer/common';
import type * as Lezer from '@lezer/python';
import { isKnown } from '../../trace/text.js';
import type { Frame } from '../tree.js';

const PUNCTUATION = new Set(['(', ')', '[', ']', '{', '}', ';', 'Comment', 'TypeDef']);
const MAX_RECOVERED_LENGTH = 20_000;
/** The parser misses something after a bare `yield` and after a number such as `2.`, though both are valid. */
const VALID_ENDING = /(?:\byield|\d\.)\s*$/;

/** A node of the parser's tree, without brackets, comments and type annotations. */
export interface Part {
  kind: string;
  text: string;
  from: number;
  parts: Part[];
  /** The frames of a traceback that name this statement. */
  frames?: Frame[];
  /** The script did not get past this statement. */
  endsScript?: boolean;
}

export function parseParts(source: string): { script: Part; isBroken: boolean } {
  let isBroken = false;
  const partOf = (node: SyntaxNode): Part => {
    const parts: Part[] = [];
    for (let child = node.firstChild; child; child = child.nextSibling)
      if (!PUNCTUATION.has(child.name)) parts.push(partOf(child));
    const text = source.slice(node.from, node.to);
    const isError =
      node.type.isError && !(text === '' && VALID_ENDING.test(source.slice(Math.max(0, node.from - 20), node.from)));
    // A statement that the shell filled in could be any code.
    isBroken ||= isError || (node.name === 'ExpressionStatement' && !isKnown(text.charAt(0)));
    return { kind: node.name, text, from: node.from, parts };
  };
  // Recovering from errors is slow, so in a long script the parser throws at the first.
  const { parser } = require('@lezer/python') as typeof Lezer;
  const script = partOf(
    (source.length > MAX_RECOVERED_LENGTH ? parser.configure({ strict: true }) : parser).parse(source).topNode,
  );
  // The parser's own top node leaves out blank lines at the start.
  return { script: { ...script, text: source, from: 0 }, isBroken };
}

export function split(parts: Part[], ...separators: string[]): Part[][] {
  const groups: Part[][] = [[]];
  for (const part of parts) {
    if (separators.includes(part.kind)) groups.push([]);
    else groups.at(-1)?.push(part);
  }
  return groups;
}

export const commaGroups = (parts: Part[]): Part[][] => split(parts, ',').filter((group) => group.length > 0);
