// Walks the statements of a script. Each gives the objects that it sends on.
import { UNKNOWN } from '../../trace/text.js';
import type { Statement } from '../syntax/tree.js';
import { runAssignment } from './assignments.js';
import { runChain, runIf, runSwitch, runTry } from './branches.js';
import { evaluate } from './expressions.js';
import { runForeach, runLoop } from './loops.js';
import { runPipeline } from './pipelines.js';
import type { Runspace } from './runspace.js';
import { collected, type PsValue, textOf } from './values.js';

export function runStatements(ps: Runspace, statements: Statement[]): PsValue[] {
  const { reach, suspects, budget } = ps.trace;
  const results: PsValue[][] = [];
  for (const [index, statement] of statements.entries()) {
    if (ps.halt) break;
    if (index > 0) {
      const stopsAtError = textOf(ps.get('erroractionpreference')).toLowerCase() === 'stop';
      if (!stopsAtError) suspects.startStatement();
      else if (ps.status === 'maybe' && ps.trace.setting.ending !== 'ok') reach.mayHaveExited();
    }
    const objects = runStatement(ps, statement);
    budget.spend(objects.length * 10);
    results.push(objects);
  }
  return results.flat();
}

export function runStatement(ps: Runspace, statement: Statement): PsValue[] {
  return ps.trace.budget.nested(() => {
    switch (statement.type) {
      case 'pipeline':
        if (!statement.isBackground) return runPipeline(ps, statement.stages);
        ps.trace.detach(() => runPipeline(ps.fork(), statement.stages));
        return [UNKNOWN];
      case 'chain':
        return runChain(ps, statement);
      case 'assignment':
        runAssignment(ps, statement);
        return [];
      case 'if':
        return runIf(ps, statement);
      case 'switch':
        return runSwitch(ps, statement);
      case 'try':
        return runTry(ps, statement);
      case 'foreach':
        return runForeach(ps, statement);
      case 'loop':
        return runLoop(ps, statement);
      case 'function':
        ps.functions.set(statement.name, statement.script);
        return [];
      case 'halt': {
        const objects = statement.value ? runStatement(ps, statement.value) : [];
        if (statement.keyword === 'exit' || statement.keyword === 'throw') ps.trace.suspects.add();
        ps.halt = statement.keyword;
        return statement.keyword === 'return' ? objects : [];
      }
    }
  });
}

/** A statement as a condition, in brackets or on the right of `=`, where a list of one stays a list. */
export function valueOfStatement(ps: Runspace, statement: Statement): PsValue {
  if (statement.type === 'assignment') return ps.trace.budget.nested(() => runAssignment(ps, statement));
  const [stage, next] = statement.type === 'pipeline' ? statement.stages : [];
  if (stage?.type === 'expression' && !next && stage.redirects.length === 0) return evaluate(ps, stage.expression);
  return collected(runStatement(ps, statement));
}
