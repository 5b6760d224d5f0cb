// Cmdlets that pass objects on, pick some of them, or run a block for each.
import type { Range } from '../../shell/reads.js';
import { UNKNOWN } from '../../trace/text.js';
import { sliceOf } from '../language/content.js';
import { callStatic } from '../language/dotnet.js';
import { forEachObject } from '../language/loops.js';
import { callMethod } from '../language/methods.js';
import type { Bound } from '../language/parameters.js';
import { isPropertyOfItem, propertyOf, rangeOf } from '../language/properties.js';
import type { Runspace } from '../language/runspace.js';
import { runCallback, runForObject } from '../language/scripts.js';
import { collected, is, numberOf, objectsOf, type PsValue, perhaps, textOf, truthOf } from '../language/values.js';
import { typeNameOf } from '../syntax/expressions.js';
import { type Cmdlet, type Cmdlets, objectsFor } from './cmdlet.js';

/** `ForEach-Object Name` gives a property, but `ForEach-Object Delete` calls a method. */
const COMMON_PROPERTY = /^(?:line|linenumber|filename|value|id|count|length|matches|groups|content|version)$/i;

function runAction(ps: Runspace, action: PsValue | undefined, object: PsValue, args: PsValue[] = []): PsValue[] {
  if (action === undefined) return [];
  if (is('block', action)) return runForObject(ps, action.script, object);
  const name = textOf(action);
  const isProperty = isPropertyOfItem(name) || COMMON_PROPERTY.test(name);
  return objectsOf(isProperty ? propertyOf(object, name) : callMethod(ps, object, name, args));
}

const forEach: Cmdlet = {
  positional: ['Process'],
  valued: ['Begin', 'End', 'Parallel', 'ThrottleLimit', 'InputObject'],
  aliases: { membername: 'Process' },
  keepsRest: true,
  seldomFails: true,
  run(invocation) {
    const { ps, args } = invocation;
    const actions = [...objectsOf(args.get('Process') ?? args.get('Parallel') ?? null), ...args.rest];
    const areBlocks = actions.every((action) => is('block', action));
    // Of several blocks, the first runs before the objects, and a third one after them.
    const begin = args.get('Begin') ?? (areBlocks && actions.length > 1 ? actions.shift() : undefined);
    const end = args.get('End') ?? (areBlocks && actions.length > 1 ? actions.pop() : undefined);
    const round = (each: Runspace, object: PsValue): PsValue[] => {
      const one = is('content', object) ? UNKNOWN : object;
      if (!areBlocks) return runAction(each, actions[0], one, args.rest);
      return actions.flatMap((action) => runAction(each, action, one));
    };
    const objects = invocation.input || args.has('InputObject') ? objectsFor(invocation) : [null];
    return [...runAction(ps, begin, null), ...forEachObject(ps, objects, round), ...runAction(ps, end, null)];
  },
};

const where: Cmdlet = {
  positional: ['FilterScript', 'Value'],
  switches: ['EQ', 'NE', 'GT', 'GE', 'LT', 'LE', 'Like', 'NotLike', 'Match', 'NotMatch', 'In', 'NotIn', 'Not'],
  changesNothing: true,
  seldomFails: true,
  run({ ps, args, input }) {
    const test = args.get('FilterScript');
    if (!is('block', test)) return (input ?? []).map(perhaps);
    return forEachObject(ps, input ?? [], (round, object) => {
      const isKept = truthOf(collected(runForObject(round, test.script, object)));
      return isKept === false ? [] : [isKept ? object : perhaps(object)];
    });
  },
};

/** Null where the lines are not known. */
function linesSelected(args: Bound): Range | null {
  if (args.has('Index')) return rangeOf(objectsOf(args.get('Index') ?? null).map(numberOf));
  const count = (name: string): number => numberOf(args.get(name) ?? 0);
  const skip = count('Skip');
  if (!args.has('Last')) return [skip + 1, args.has('First') ? skip + count('First') : -1 - count('SkipLast')];
  // With `-Last`, `-Skip` counts from the end.
  return args.has('First') ? null : [-skip - count('Last'), -skip - 1];
}

const SLICES = ['First', 'Last', 'Skip', 'SkipLast', 'Index'];

const select: Cmdlet = {
  positional: ['Property'],
  valued: [...SLICES, 'ExpandProperty', 'ExcludeProperty', 'InputObject'],
  switches: ['Unique'],
  changesNothing: true,
  seldomFails: true,
  run(invocation) {
    const { ps, call, args } = invocation;
    runCallback(ps, args.get('Property') ?? null);
    let objects = objectsFor(invocation);
    if (args.hasAny(...SLICES)) {
      const range = objects.length === 1 ? linesSelected(args) : null;
      objects = objects.map((each) => (is('content', each) ? sliceOf(ps, each, call.name, range) : perhaps(each)));
    }
    if (args.has('Unique')) objects = objects.map(perhaps);
    const expanded = args.get('ExpandProperty');
    if (expanded !== undefined) return objects.flatMap((each) => objectsOf(propertyOf(each, textOf(expanded))));
    return args.has('Property') ? [UNKNOWN] : objects;
  },
};

const newObject: Cmdlet = {
  positional: ['TypeName', 'ArgumentList'],
  valued: ['Property'],
  run({ ps, args }) {
    const type = typeNameOf(textOf(args.get('TypeName') ?? UNKNOWN));
    return [callStatic(ps, type, 'new', objectsOf(args.get('ArgumentList') ?? []))];
  },
};

export const objects: Cmdlets = {
  'ForEach-Object': forEach,
  'Where-Object': where,
  'Select-Object': select,
  'Sort-Object': { takesAnything: true, seldomFails: true, run: ({ input }) => (input ?? []).map(perhaps) },
  'New-Object': newObject,
  'Write-Output': {
    positional: ['InputObject'],
    keepsRest: true,
    changesNothing: true,
    seldomFails: true,
    run: (invocation) => [...objectsFor(invocation), ...invocation.args.rest],
  },
};
