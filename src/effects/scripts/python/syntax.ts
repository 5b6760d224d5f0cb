// Translates parsed Python into the shared tree.
import { unescaped } from '../../trace/text.js';
import {
  binary,
  block,
  choice,
  classOf,
  constant,
  declare,
  halt,
  libraryCall,
  member,
  type Node,
  name,
  negation,
  other,
  shortCircuit,
  unknown,
} from '../tree.js';
import { commaGroups, type Part, parseParts, split } from './parts.js';
import { markTraceback } from './traceback.js';

const STRING_START = /^([a-zA-Z]*)('''|"""|'|")/;

/** `traceback` holds the lines that were running when the script failed. `hasFailed` says that they were found. */
export function parsePython(
  source: string,
  traceback?: number[],
): { tree: Node; isBroken: boolean; hasFailed: boolean } {
  const { script, isBroken } = parseParts(source);
  const hasFailed = traceback !== undefined && !isBroken && markTraceback(script, traceback);
  return { tree: translate(script), isBroken, hasFailed };
}

function item([first, second]: Part[]): Node {
  return first?.text === '*' ? { type: 'spread', value: translate(second) } : translate(first);
}

/** One expression, or a tuple written without brackets. */
function expression(parts: Part[]): Node {
  return parts.some(({ kind }) => kind === ',') ? { type: 'list', items: commaGroups(parts).map(item) } : item(parts);
}

function translate(part: Part | undefined): Node {
  if (!part) return unknown;
  const plain = TRANSLATIONS[part.kind]?.(part.parts, part) ?? other(part.parts.map(translate));
  const node =
    part.frames?.reduceRight((body, frame): Node => ({ type: 'frame', frame, body: block([body]) }), plain) ?? plain;
  return part.endsScript ? block([node, halt('fail')]) : node;
}

const sequence = (parts: Part[]): Node => block(parts.filter(({ kind }) => kind !== ':').map(translate));
const list = (parts: Part[]): Node => ({ type: 'list', items: commaGroups(parts).map(item) });
const bodies = (parts: Part[]): Node[] => parts.filter(({ kind }) => kind === 'Body').map(translate);

function string(parts: Part[], { text, from }: Part): Node {
  const [start = '', prefix = '', quote = ''] = STRING_START.exec(text) ?? [];
  const literal = (begin: number, end: number): Node => {
    const raw = /f/i.test(prefix) ? text.slice(begin, end).replace(/([{}])\1/g, '$1') : text.slice(begin, end);
    return constant(/r/i.test(prefix) ? raw : unescaped(raw).replace(/\\(['"])/g, '$1'));
  };
  const pieces: Node[] = [];
  let at = start.length;
  for (const field of parts.filter(({ kind }) => kind === 'FormatReplacement')) {
    const value = translate(field.parts[0]);
    pieces.push(literal(at, field.from - from), field.parts.length === 1 ? value : other([value]));
    at = field.from - from + field.text.length;
  }
  return { type: 'template', parts: [...pieces, literal(at, text.length - quote.length)] };
}

/** The path in `open(path).read()` or `Path(path).read_text()`. */
function fileReadBy(node: Node | undefined): Node | undefined {
  if (node?.type !== 'call' || node.callee.type !== 'member') return;
  const { object, key } = node.callee;
  if (key.type !== 'constant') return;
  if (key.value === 'read_text') return object;
  return key.value === 'read' && object.type === 'call' ? object.args[0] : undefined;
}

function call([callee, argList]: Part[]): Node {
  const parts = argList?.parts ?? [];
  const isGenerator = parts.some(({ kind }) => kind === 'for');
  const groups = isGenerator ? [] : commaGroups(parts);
  const isNamed = ([first, second]: Part[]): boolean => second?.kind === 'AssignOp' || first?.text === '**';
  const args = isGenerator ? [comprehension(parts)] : groups.filter((group) => !isNamed(group)).map(item);
  const file = callee?.text === 'exec' ? fileReadBy(args[0]) : undefined;
  if (file) return libraryCall('<run-file>', file);
  return {
    type: 'call',
    callee: translate(callee),
    args,
    named: groups.filter(isNamed).map((group) => [group[0]?.text ?? '', translate(group.at(-1))]),
  };
}

function memberAccess([object, subscript, property]: Part[]): Node {
  if (property) return member(translate(object), property.text);
  const [index] = subscript?.parts ?? [];
  if (index?.kind !== 'Slice')
    return { type: 'member', object: translate(object), key: expression(subscript?.parts ?? []) };
  const bounds = split(index.parts, ':').map(([bound]) => (bound ? translate(bound) : constant(null)));
  return { type: 'call', callee: member(translate(object), '__slice__'), args: bounds, named: [] };
}

function comprehension(parts: Part[]): Node {
  const [element = [], ...clauses] = split(parts, 'for');
  const loops = clauses.reduceRight<Node>(
    (body, clause, at): Node => {
      const [head = [], ...filters] = split(clause, 'if');
      const [target = [], source = []] = split(head, 'in');
      const skips = filters.map((filter) => choice(expression(filter), block([]), halt('continue')));
      const loop: Node = {
        type: 'for',
        target: expression(target),
        source: expression(source),
        body: block([...skips, body]),
      };
      return at === clauses.length - 1 ? loop : libraryCall('itertools.chain.from_iterable', loop);
    },
    // A key and its value become a pair.
    element.length === 1 ? item(element) : { type: 'list', items: split(element, ':').map(item) },
  );
  return { type: 'block', body: [loops], isScope: true };
}

function operation([left, ...rest]: Part[]): Node {
  const operator = rest
    .slice(0, -1)
    .map(({ text }) => text)
    .join(' ');
  const [first, second] = [translate(left), translate(rest.at(-1))];
  if (operator === 'and' || operator === 'or') return shortCircuit(operator === 'and', first, second);
  return binary(operator === 'is' ? '==' : operator === 'is not' ? '!=' : operator, first, second);
}

function functionOf(params: Part | undefined, body: Node): Node {
  const groups = commaGroups(params?.parts ?? []).filter((group) => group.some(({ kind }) => kind === 'VariableName'));
  const parameter = (group: Part[]): Node => {
    if (group[0]?.text === '**') return { type: 'default', target: translate(group[1]), value: unknown };
    return group[1]?.kind === 'AssignOp'
      ? { type: 'default', target: item(group), value: translate(group[2]) }
      : item(group);
  };
  return { type: 'function', params: groups.map(parameter), body };
}

function definition(parts: Part[]): [title: string, value: Node] {
  const find = (wanted: string): Part | undefined => parts.find(({ kind }) => kind === wanted);
  const title = find('VariableName')?.text ?? '';
  if (!find('class')) return [title, functionOf(find('ParamList'), translate(find('Body')))];
  const members: [Node, Node][] = [];
  const statements: Node[] = [];
  for (const node of (find('Body')?.parts ?? []).map(translate)) {
    if (node.type === 'assign' && node.target.type === 'name') members.push([constant(node.target.name), node.value]);
    else statements.push(node);
  }
  return [title, block([...statements, classOf(commaGroups(find('ArgList')?.parts ?? []).map(item), members)])];
}

/** A decorator is taken to leave its function as it is. That of `atexit` also sees to it that it runs. */
function decorated(parts: Part[]): Node {
  const node = translate(parts.at(-1));
  const runsAtExit = node.type === 'assign' && parts.some(({ text }) => text.startsWith('@atexit.register'));
  return runsAtExit ? block([node, libraryCall('atexit.register', node.target)]) : node;
}

function define(parts: Part[]): Node {
  const [title, value] = definition(parts);
  return declare(name(title), value);
}

function imports(parts: Part[]): Node {
  const [source = [], imported = []] = split(parts, 'import');
  const dotted = (group: Part[]): string => group.map(({ text }) => text).join('');
  const from = dotted(source.slice(1));
  if (dotted(imported) === '*') return libraryCall('<import-all>', constant(from));
  const load = (module: string): Node => libraryCall('__import__', constant(module));
  const bindings = commaGroups(imported).map((group) => {
    const [path = [], [alias] = []] = split(group, 'as');
    const bound = alias ? dotted(path) : (path[0]?.text ?? '');
    return declare(name(alias?.text ?? bound), from ? member(load(from), bound) : load(bound));
  });
  return block(bindings);
}

function conditional(parts: Part[]): Node {
  const clauses = split(parts, 'if', 'elif', 'else').slice(1);
  return clauses.reduceRight(
    (otherwise, [first, body]) => (body ? choice(translate(first), translate(body), otherwise) : translate(first)),
    block([]),
  );
}

/** The `else` of a loop is skipped after a `break`. */
function loopOf(parts: Part[], around: (body: Node) => Node): Node {
  const [body = unknown, otherwise] = bodies(parts);
  return otherwise ? block([around(body), choice(unknown, otherwise)]) : around(body);
}

function forLoop(parts: Part[]): Node {
  const head = parts.slice(parts.findIndex(({ kind }) => kind === 'for') + 1);
  const [target = [], source = []] = split(split(head, 'Body')[0] ?? [], 'in');
  return loopOf(parts, (body) => ({ type: 'for', target: expression(target), source: expression(source), body }));
}

function tryStatement(parts: Part[]): Node {
  const [[, body] = [], ...clauses] = split(parts, 'except', 'else', 'finally');
  const keywords = parts.filter(({ kind }) => ['except', 'else', 'finally'].includes(kind));
  const bodiesOf = (keyword: string): Node[] =>
    clauses.filter((_, at) => keywords[at]?.kind === keyword).flatMap(bodies);
  return {
    type: 'try',
    body: block([translate(body), ...bodiesOf('else')]),
    handlers: bodiesOf('except'),
    finalizer: block(bodiesOf('finally')),
  };
}

function withStatement(parts: Part[]): Node {
  const managers = commaGroups(parts.filter(({ kind }) => !['async', 'with', 'Body'].includes(kind)));
  return managers.reduceRight(
    (body, [value, , target]): Node => ({ type: 'with', target: translate(target), value: translate(value), body }),
    block(bodies(parts)),
  );
}

function assignment(parts: Part[]): Node {
  const sides = split(parts, 'AssignOp').map(expression);
  return sides.reduceRight((value, target) => declare(target, value));
}

const TRANSLATIONS: Record<string, (parts: Part[], whole: Part) => Node> = {
  Script: sequence,
  Body: sequence,
  StatementGroup: sequence,
  ExpressionStatement: expression,
  ParenthesizedExpression: expression,
  VariableName: (_, { text }) => name(text),
  Number: (_, { text }) => (Number.isNaN(Number(text)) ? unknown : constant(Number(text))),
  Boolean: (_, { text }) => constant(text === 'True'),
  None: () => constant(null),
  String: string,
  FormatString: string,
  ContinuedString: (parts) => ({ type: 'template', parts: parts.map(translate) }),
  ArrayExpression: list,
  TupleExpression: list,
  SetExpression: list,
  DictionaryExpression: (parts) => ({
    type: 'record',
    entries: commaGroups(parts).map((group) => [translate(group[0]), translate(group.at(-1))]),
  }),
  ArrayComprehensionExpression: comprehension,
  SetComprehensionExpression: comprehension,
  DictionaryComprehensionExpression: (parts) => libraryCall('dict', comprehension(parts)),
  ComprehensionExpression: comprehension,
  CallExpression: call,
  MemberExpression: memberAccess,
  BinaryExpression: operation,
  UnaryExpression: ([operator, operand]) =>
    operator?.kind === 'not'
      ? negation(translate(operand))
      : binary(operator?.text ?? '', constant(0), translate(operand)),
  ConditionalExpression: ([ifMet, , test, , otherwise]) =>
    choice(translate(test), translate(ifMet), translate(otherwise)),
  AwaitExpression: ([, value]) => translate(value),
  LambdaExpression: (parts) =>
    functionOf(
      parts.find(({ kind }) => kind === 'ParamList'),
      halt('return', translate(parts.at(-1))),
    ),
  NamedExpression: assignment,
  AssignStatement: assignment,
  UpdateStatement: ([target, operator, ...value]) =>
    declare(translate(target), binary(operator?.text.slice(0, -1) ?? '', translate(target), expression(value))),
  ScopeStatement: (parts) => ({
    type: 'outer',
    names: parts.filter(({ kind }) => kind === 'VariableName').map(({ text }) => text),
  }),
  FunctionDefinition: define,
  ClassDefinition: define,
  DecoratedStatement: decorated,
  ImportStatement: imports,
  IfStatement: conditional,
  ForStatement: forLoop,
  WhileStatement: (parts) => loopOf(parts, (body) => ({ type: 'while', test: translate(parts[1]), body })),
  TryStatement: tryStatement,
  WithStatement: withStatement,
  MatchClause: (parts) => choice(unknown, block(bodies(parts))),
  ReturnStatement: (parts) => halt('return', expression(parts.slice(1))),
  RaiseStatement: ([, value]) => halt('fail', translate(value)),
  AssertStatement: ([, test]) => choice(translate(test), block([]), halt('fail')),
  BreakStatement: () => halt('break'),
  ContinueStatement: () => halt('continue'),
};
