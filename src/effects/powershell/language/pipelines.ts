// Pipelines and their redirections. Each stage is followed to its end before the next one starts.
import { UNKNOWN } from '../../trace/text.js';
import type { Argument, Redirect, Stage } from '../syntax/tree.js';
import { hide, writeContent } from './content.js';
import { evaluate } from './expressions.js';
import type { Given } from './parameters.js';
import { pathsIn } from './paths.js';
import type { Runspace } from './runspace.js';
import { is, objectsOf, type PsValue } from './values.js';

const WHOLE_NUMBER = /^(?:0|-?[1-9]\d{0,14})$/;

export function runPipeline(ps: Runspace, stages: Stage[]): PsValue[] {
  let objects: PsValue[] | null = null;
  const steps = stages.flatMap((stage) => [
    () => {
      objects = runStage(ps, stage, objects);
    },
    () => {
      objects = redirect(ps, stage.redirects, objects ?? []);
    },
  ]);
  // The stages start, and their files are opened, at the same moment.
  ps.trace.reach.together(steps);
  return objects ?? [];
}

function runStage(ps: Runspace, stage: Stage, input: PsValue[] | null): PsValue[] {
  if (stage.type === 'expression') {
    ps.status = 'likely';
    const value = evaluate(ps, stage.expression);
    return stage.expression.type === 'step' ? [] : objectsOf(value);
  }
  const command = evaluate(ps, stage.name);
  const args = stage.args.flatMap((argument) => evaluateArgument(ps, argument));
  ps.trace.budget.spend((args.length + (input?.length ?? 0)) * 50);
  return ps.runCommand(ps, command, args, input, stage.isDotted);
}

function evaluateArgument(ps: Runspace, argument: Argument): Given[] {
  if (argument.type === 'parameter')
    return [{ name: argument.name, value: argument.value && evaluate(ps, argument.value) }];
  const value = evaluate(ps, argument.value);
  if (argument.type === 'value') {
    const isNumber = argument.isBare && typeof value === 'string' && WHOLE_NUMBER.test(value);
    return [{ value: isNumber ? Number(value) : value, isBare: argument.isBare }];
  }
  if (is('table', value)) return [...value.entries].map(([name, each]) => ({ name, value: each }));
  // What is not known may be a table, and so may hold any parameter.
  return Array.isArray(value) ? value.map((each) => ({ value: each })) : [{ name: UNKNOWN }];
}

/** Writes the files, and gives the objects that are left for the next stage. */
function redirect(ps: Runspace, redirects: Redirect[], objects: PsValue[]): PsValue[] {
  let left = objects;
  for (const { stream, appends, target } of redirects) {
    const takesOutput = stream === '1' || stream === '*';
    for (const path of pathsIn(ps, evaluate(ps, target), { hasWildcards: true }))
      writeContent(ps, path, stream === '1' ? objects : [UNKNOWN], 'redirect', appends);
    if (!takesOutput) continue;
    hide(ps, objects);
    left = [];
  }
  return left;
}
