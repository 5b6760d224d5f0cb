// Translates JavaScript and TypeScript, as Acorn parses them, into the shared tree.
import type * as TypeScript from '@sveltejs/acorn-typescript';
import type * as Acorn from 'acorn';
import { attempt } from '../../../attempt.js';
import {
  binary,
  block,
  choice,
  classOf,
  constant,
  declare,
  halt,
  libraryCall,
  type Node,
  name,
  negation,
  other,
  shortCircuit,
  unknown,
} from '../tree.js';

type Syntax = Acorn.AnyNode;

const OPTIONS: Acorn.Options = {
  ecmaVersion: 'latest',
  allowImportExportEverywhere: true,
  allowAwaitOutsideFunction: true,
  allowReturnOutsideFunction: true,
};
/** TypeScript's nodes that stand for the expression inside them. */
const TYPED_EXPRESSIONS = ['TSAsExpression', 'TSSatisfiesExpression', 'TSNonNullExpression', 'TSTypeAssertion'];

let typeScriptParser: typeof Acorn.Parser | undefined;

function parseTypeScript(Parser: typeof Acorn.Parser, source: string): Acorn.Program {
  typeScriptParser ??= Parser.extend((require('@sveltejs/acorn-typescript') as typeof TypeScript).tsPlugin());
  return typeScriptParser.parse(source, { ...OPTIONS, locations: true });
}

/** Null for text that is neither JavaScript nor TypeScript. */
export function parseJavaScript(source: string): Node | null {
  const { Parser } = require('acorn') as typeof Acorn;
  // Acorn alone is quicker, and most scripts need no more.
  const program = attempt(() => Parser.parse(source, OPTIONS)) ?? attempt(() => parseTypeScript(Parser, source));
  return program ? translate(program) : null;
}

const all = (nodes: (Syntax | null)[]): Node[] => nodes.map(translate);
const scoped = (body: Node[]): Node => ({ type: 'block', body, isScope: true });
const assign = (target: Node, value: Node): Node => ({ type: 'assign', target, value, declares: false });
const required = (source: Node): Node => libraryCall('require', source);

/** Functions and imports are hoisted. */
function statements(body: Syntax[]): Node[] {
  const isHoisted = ({ type }: Syntax): boolean => type === 'FunctionDeclaration' || type === 'ImportDeclaration';
  return all([...body.filter(isHoisted), ...body.filter((node) => !isHoisted(node))]);
}

function functionOf({ params, body }: Acorn.Function): Node {
  return {
    type: 'function',
    params: all(params),
    body: body.type === 'BlockStatement' ? translate(body) : halt('return', translate(body)),
  };
}

function entryOf(node: Syntax): [Node, Node] {
  if (node.type !== 'Property' && node.type !== 'MethodDefinition' && node.type !== 'PropertyDefinition')
    return [unknown, translate(node)];
  return [keyOf(node.key, node.computed), translate(node.value)];
}

const classFrom = ({ superClass, body }: Acorn.Class): Node =>
  classOf(all(superClass ? [superClass] : []), body.body.map(entryOf));

const keyOf = (key: Syntax, isComputed: boolean): Node =>
  !isComputed && 'name' in key ? constant(key.name) : translate(key);

function importOf(node: Acorn.ImportDeclaration): Node {
  if ('importKind' in node && node.importKind === 'type') return unknown;
  const { source, specifiers } = node;
  const module = required(translate(source));
  const bindings = specifiers.map((specifier) => {
    const value =
      specifier.type === 'ImportSpecifier'
        ? ({ type: 'member', object: module, key: keyOf(specifier.imported, false) } as const)
        : module;
    return declare(name(specifier.local.name), value);
  });
  return bindings.length > 0 ? block(bindings) : module;
}

function translate(node: Syntax | null | undefined): Node {
  if (!node) return unknown;
  if (TYPED_EXPRESSIONS.includes(node.type)) return translate((node as Acorn.ExpressionStatement).expression);
  switch (node.type) {
    case 'Program':
      return block(statements(node.body));
    case 'BlockStatement':
      return scoped(statements(node.body));
    case 'ExpressionStatement':
    case 'ChainExpression':
      return translate(node.expression);
    case 'AwaitExpression':
      return translate(node.argument);
    case 'SequenceExpression':
      return block(all(node.expressions));
    case 'Identifier':
      return name(node.name);
    case 'ThisExpression':
      return name('this');
    case 'MetaProperty':
      return { type: 'module', name: 'import.meta' };
    case 'Literal':
      return node.regex || node.bigint ? unknown : constant(node.value as string | number | boolean | null);
    case 'TemplateLiteral': {
      const parts = node.quasis.flatMap(({ value }, at) => [
        constant(value.cooked ?? ''),
        ...all(node.expressions.slice(at, at + 1)),
      ]);
      return { type: 'template', parts };
    }
    case 'TaggedTemplateExpression':
      return { type: 'call', callee: translate(node.tag), args: [translate(node.quasi)], named: [] };
    case 'ArrayExpression':
    case 'ArrayPattern':
      return { type: 'list', items: all(node.elements) };
    case 'ObjectExpression':
    case 'ObjectPattern':
      return { type: 'record', entries: node.properties.map(entryOf) };
    case 'SpreadElement':
    case 'RestElement':
      return { type: 'spread', value: translate(node.argument) };
    case 'AssignmentPattern':
      return { type: 'default', target: translate(node.left), value: translate(node.right) };
    case 'MemberExpression':
      return { type: 'member', object: translate(node.object), key: keyOf(node.property, node.computed) };
    case 'CallExpression':
    case 'NewExpression':
      return { type: 'call', callee: translate(node.callee), args: all(node.arguments), named: [] };
    case 'ImportExpression':
      return required(translate(node.source));
    case 'ImportDeclaration':
      return importOf(node);
    case 'BinaryExpression':
      return binary(node.operator.replace(/(?<=[=!]=)=|^in$/, ''), translate(node.left), translate(node.right));
    case 'LogicalExpression':
      return shortCircuit(node.operator === '&&', translate(node.left), translate(node.right));
    case 'UnaryExpression':
      if (node.operator === '!') return negation(translate(node.argument));
      return binary(node.operator === '-' ? '-' : '', constant(0), translate(node.argument));
    case 'UpdateExpression':
      return other([
        assign(translate(node.argument), binary(node.operator.charAt(0), translate(node.argument), constant(1))),
      ]);
    case 'AssignmentExpression': {
      const [target, value] = [translate(node.left), translate(node.right)];
      return assign(target, node.operator === '=' ? value : binary(node.operator.slice(0, -1), target, value));
    }
    case 'VariableDeclaration':
      return block(node.declarations.map(({ id, init }) => declare(translate(id), translate(init))));
    case 'FunctionDeclaration':
      return declare(translate(node.id), functionOf(node));
    case 'FunctionExpression':
    case 'ArrowFunctionExpression':
      return functionOf(node);
    case 'ClassDeclaration':
      return declare(translate(node.id), classFrom(node));
    case 'ClassExpression':
      return classFrom(node);
    case 'IfStatement':
    case 'ConditionalExpression':
      return choice(translate(node.test), translate(node.consequent), translate(node.alternate));
    case 'SwitchCase':
      return choice(unknown, block(all(node.consequent)));
    case 'ForOfStatement':
    case 'ForInStatement': {
      const target = translate(node.left.type === 'VariableDeclaration' ? node.left.declarations[0]?.id : node.left);
      return scoped([{ type: 'for', target, source: translate(node.right), body: translate(node.body) }]);
    }
    case 'ForStatement': {
      // As a loop of one round, the body can `continue` without skipping the update.
      const round: Node = {
        type: 'for',
        target: unknown,
        source: { type: 'list', items: [constant(null)] },
        body: translate(node.body),
      };
      return scoped([
        translate(node.init),
        { type: 'while', test: translate(node.test), body: block([round, translate(node.update)]) },
      ]);
    }
    case 'WhileStatement':
      return { type: 'while', test: translate(node.test), body: translate(node.body) };
    case 'DoWhileStatement':
      return { type: 'while', test: other([translate(node.test)]), body: translate(node.body) };
    case 'TryStatement':
      return {
        type: 'try',
        body: translate(node.block),
        handlers: all(node.handler ? [node.handler] : []),
        finalizer: translate(node.finalizer),
      };
    case 'CatchClause':
      return scoped([declare(translate(node.param), unknown), translate(node.body)]);
    case 'ReturnStatement':
      return halt('return', translate(node.argument));
    case 'ThrowStatement':
      return halt('fail', translate(node.argument));
    case 'BreakStatement':
      return halt('break');
    case 'ContinueStatement':
      return halt('continue');
    default:
      return other(
        all(
          Object.values(node)
            .flat()
            .filter((child) => typeof child?.type === 'string'),
        ),
      );
  }
}
