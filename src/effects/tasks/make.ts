// Enough of a Makefile to find the commands of a target: variables, rules and pattern rules.
import { posix } from 'node:path';
import { bounded, UNKNOWN, wordsOf } from '../trace/text.js';
import type { TaskRunner, TaskStep, Tasks } from './task.js';

const ASSIGNMENT = /^(?:(?:export|override) +)?([\w.-]+)\s*(:{0,2}|[?+!])=(.*)$/s;
const CONDITION = /^(?:ifn?eq|ifn?def)\b/;
/** `$$`, `$@` and its kin, or a reference that holds no other. */
const INNERMOST_REFERENCE = /\$(?:\(([^()$]*)\)|\{([^{}$]*)\}|([^({]))/g;
/** Stands for a `$` that is meant for the shell while make's own are expanded. */
const SHELL_DOLLAR = '\uFDD3';
const MAX_EXPANSIONS = 20;
const MAX_EXPANDED_LENGTH = 1 << 14;
const BUILT_IN = { MAKE: 'make', CC: 'cc', CXX: 'c++', RM: 'rm -f', CURDIR: '.', PWD: '.' };

interface Rule {
  needs: string[];
  recipe: string[];
}

class Makefile {
  private readonly variables = new Map(Object.entries(BUILT_IN));
  private readonly rules = new Map<string, Rule>();
  /** Variables and targets may be defined in files that were not read. */
  private hasIncludes = false;
  private firstTarget: string | undefined;
  private isOneShell = false;

  constructor(
    text: string,
    private readonly overrides: Map<string, string>,
  ) {
    const withoutBlocks = text.replace(/^define +([\w.-]+).*(?:\n(?!endef).*)*(?:\nendef)?/gm, `$1 = ${UNKNOWN}`);
    let current: Rule[] = [];
    let openConditions = 0;
    for (const line of withoutBlocks.replace(/\\\r?\n\s*/g, ' ').split(/\r?\n/)) {
      const statement = line.replace(/#.*/, '').trim();
      const [, name, operator = '', value = ''] = ASSIGNMENT.exec(statement) ?? [];
      if (line.startsWith('\t') && current.length > 0) for (const rule of current) rule.recipe.push(line.trim());
      else if (CONDITION.test(statement)) openConditions++;
      else if (statement === 'endif') openConditions--;
      else if (name !== undefined) this.assign(name, operator, value.trim(), openConditions > 0);
      else if (/^[-s]?include\s/.test(statement)) this.hasIncludes = true;
      else if (statement.includes(':')) current = this.addRule(statement);
    }
  }

  taskFor(goal: string): ReturnType<Tasks> {
    const target = goal || (this.variables.get('.DEFAULT_GOAL') ?? this.firstTarget ?? '');
    const own = this.rules.get(target);
    const fromPattern = own?.recipe.length ? undefined : this.patternRuleFor(target);
    // A source file needs no rule.
    if (!own && !fromPattern) return /[./]|^[A-Z]/.test(target) ? { steps: [] } : undefined;
    const needs = [...(fromPattern?.needs ?? []), ...(own?.needs ?? [])];
    const automatic = new Map(
      Object.entries({ '@': target, '<': needs[0] ?? '', '^': needs.join(' '), '@D': posix.dirname(target) }),
    );
    const lines = ((fromPattern ?? own)?.recipe ?? []).map((line) =>
      this.expand(line, automatic).replace(/^[-@+\s]+/, ''),
    );
    const steps: TaskStep[] = (this.isOneShell ? [lines.join('\n')] : lines).map((script) => ({ script }));
    return { steps: [...needs.map((task) => ({ task })), ...steps], mayBeSkipped: fromPattern !== undefined };
  }

  private assign(name: string, operator: string, value: string, isConditional: boolean): void {
    const old = this.variables.get(name);
    if (operator === '?' && old !== undefined) return;
    if (operator === '+') this.variables.set(name, bounded(`${old ?? ''} ${value}`));
    else if (operator === '!' || (isConditional && old !== undefined)) this.variables.set(name, UNKNOWN);
    else
      this.variables.set(
        name,
        value.replaceAll(`$(${name})`, () => old?.slice(0, MAX_EXPANDED_LENGTH) ?? ''),
      );
  }

  private addRule(statement: string): Rule[] {
    const [head = '', ...recipe] = statement.split(';');
    const [targets = '', ...rest] = this.expand(head).split(/::?/);
    // `target: NAME = value` sets a variable for that target.
    const needs = rest.join().includes('=') ? [] : wordsOf(rest.at(-1) ?? '').filter((word) => word !== '|');
    return wordsOf(targets).map((target) => {
      const rule = this.rules.get(target) ?? { needs: [], recipe: [] };
      this.rules.set(target, rule);
      rule.needs.push(...needs);
      if (recipe.length > 0) rule.recipe.push(recipe.join(';'));
      if (!/^\.|%/.test(target)) this.firstTarget ??= target;
      this.isOneShell ||= target === '.ONESHELL';
      return rule;
    });
  }

  private patternRuleFor(target: string): Rule | undefined {
    for (const [pattern, { needs, recipe }] of this.rules) {
      const [start = '', end] = pattern.split('%');
      if (end === undefined || pattern === '%' || !target.startsWith(start) || !target.endsWith(end)) continue;
      const stem = target.slice(start.length, target.length - end.length);
      return { needs: needs.map((need) => need.replace('%', () => stem)), recipe };
    }
  }

  private expand(text: string, automatic = new Map<string, string>()): string {
    let result = text;
    for (let round = 0; round < MAX_EXPANSIONS && result.includes('$'); round++) {
      let room = MAX_EXPANDED_LENGTH;
      result = result.replace(INNERMOST_REFERENCE, (_, inRound?: string, inCurly?: string, single?: string) => {
        const reference = inRound ?? inCurly ?? single ?? '';
        const value = automatic.get(reference) ?? this.valueOf(reference);
        room -= value.length;
        return room < 0 ? UNKNOWN : value;
      });
    }
    return result.replace(/\$[({].*/, UNKNOWN).replaceAll(SHELL_DOLLAR, '$');
  }

  private valueOf(reference: string): string {
    if (reference === '$') return SHELL_DOLLAR;
    if (reference.startsWith('wildcard ')) return reference.slice('wildcard '.length);
    // A variable for options or for silence that nothing sets is empty.
    const isEmptyIfUnset = !this.hasIncludes && /(?:FLAGS|ARGS|OPTS|LIBS|^Q)$/.test(reference);
    return this.overrides.get(reference) ?? this.variables.get(reference) ?? (isEmptyIfUnset ? '' : UNKNOWN);
  }
}

/** `assignments` are the `NAME=value` words of make's own command line. */
export function makeRunner(file: string | undefined, assignments: string[]): TaskRunner {
  const overrides = new Map(
    assignments.map((word) => [word.slice(0, word.indexOf('=')), word.slice(word.indexOf('=') + 1)]),
  );
  return {
    files: file ? [file] : ['GNUmakefile', 'makefile', 'Makefile'],
    include: /^[-s]?include +([\w./-]+) *$/gm,
    parse(text) {
      const makefile = new Makefile(text, overrides);
      return (name) => makefile.taskFor(name);
    },
  };
}
