// Reading a member, and assigning to a name, a member or a pattern.
import { UNKNOWN } from '../trace/text.js';
import type { Machine } from './machine.js';
import type { Node } from './tree.js';
import { Reference, textOf, type Value } from './values.js';

export function memberOf(machine: Machine, object: Value, key: Value): Value {
  if (object instanceof Reference) return machine.outside(`${object.name}.${textOf(key)}`);
  if (object instanceof Map) return fieldOf(object, key);
  if (Array.isArray(object)) return (typeof key === 'number' ? object.at(key) : undefined) ?? UNKNOWN;
  return typeof object === 'string' ? machine.library.property(object, textOf(key)) : UNKNOWN;
}

/** A field that was set under an unknown key may have replaced any other, and is itself no sure match. */
function fieldOf(fields: Map<string, Value>, key: Value): Value {
  const value = fields.has(UNKNOWN) ? undefined : fields.get(textOf(key));
  return value === undefined ? UNKNOWN : value;
}

export function bind(machine: Machine, target: Node, given: Value | undefined, declares: boolean): Value {
  const value = given === undefined ? UNKNOWN : given;
  switch (target.type) {
    case 'default':
      return bind(machine, target.target, given === undefined ? machine.evaluate(target.value) : given, declares);
    case 'name': {
      const { scope } = machine;
      const isLocal = declares && !scope.outerNames.includes(target.name);
      const owner = isLocal ? scope : (scope.owner(target.name) ?? scope.chain().at(-1));
      owner?.variables.set(target.name, value);
      break;
    }
    case 'list':
      target.items.forEach((item, at) => {
        if (!Array.isArray(value)) bind(machine, item.type === 'spread' ? item.value : item, UNKNOWN, declares);
        else if (item.type === 'spread') bind(machine, item.value, value.slice(at), declares);
        else bind(machine, item, value[at], declares);
      });
      break;
    case 'record':
      for (const [key, item] of target.entries)
        bind(machine, item, memberOf(machine, value, machine.evaluate(key)), declares);
      break;
    case 'member':
      setMember(machine.evaluate(target.object), textOf(machine.evaluate(target.key)), value);
  }
  return value;
}

function setMember(object: Value, key: string, value: Value): void {
  if (Array.isArray(object)) object.splice(0, object.length, UNKNOWN);
  // Records are shared by both sides of a condition, so a field that is set twice could hold either value.
  else if (object instanceof Map) object.set(key, object.has(key) && object.get(key) !== value ? UNKNOWN : value);
}
