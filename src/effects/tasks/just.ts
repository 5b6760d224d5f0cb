// The recipes of a justfile.
import { UNKNOWN, wordsOf } from '../trace/text.js';
import type { Task, TaskRunner, TaskStep } from './task.js';

const VARIABLE = /^(?:export )?([\w-]+) *:= *(.*)$/;
const ALIAS = /^alias ([\w-]+) *:= *([\w-]+)/;
const HEADER = /^@?([\w-]+)((?: [^:]*)?):(?!=)(.*)$/;

interface Recipe {
  parameters: string[];
  needs: string;
  body: string[];
}

/** Only a plain string is known. Anything else is an expression. */
const stringValue = (source: string): string => /^(["'])([^"']*)\1$/.exec(source.trim())?.[2] ?? UNKNOWN;

function taskOf({ parameters, needs, body }: Recipe, variables: Map<string, string>, args: string[]): Task {
  const values = new Map(variables);
  for (const [at, parameter] of parameters.entries()) {
    const [, takesRest, name = '', fallback = "''"] = /^([*+]?)\$?([\w-]*)(?:=(.*))?/.exec(parameter) ?? [];
    const given = args.slice(at, takesRest ? undefined : at + 1);
    values.set(name, given.length > 0 ? given.join(' ') : stringValue(fallback));
  }
  const lines = body.map((line) => line.replace(/\{\{([^{}]*)\}\}/g, (_, name) => values.get(name.trim()) ?? UNKNOWN));
  const [firstLine = ''] = lines;
  // With a `#!` line the body is one script, and otherwise each line has a shell of its own.
  const own: TaskStep[] = firstLine.startsWith('#!')
    ? [{ words: [...wordsOf(firstLine.slice(2)), '-c', lines.join('\n')] }]
    : lines.map((line) => ({ script: line.replace(/^[-@\s]+/, '') }));
  const [before = '', after = ''] = needs.replace(/#.*/, '').split('&&');
  const tasksIn = (text: string): TaskStep[] =>
    wordsOf(text.replace(/\(([\w-]+)[^()]*\)/g, '$1')).map((task) => ({ task }));
  return { steps: [...tasksIn(before), ...own, ...tasksIn(after)] };
}

export const justRunner = (file: string | undefined): TaskRunner => ({
  files: file ? [file] : ['justfile', 'Justfile', '.justfile'],
  searchesUp: true,
  include: /^import\?? +['"]([^'"\n]+)['"]/gm,
  parse(text) {
    const variables = new Map<string, string>();
    const aliases = new Map<string, string>();
    const recipes = new Map<string, Recipe>();
    let body: string[] = [];
    let indent = 0;
    for (const line of text.replace(/\\\r?\n\s*/g, ' ').split(/\r?\n/)) {
      const [, alias, aliased = ''] = ALIAS.exec(line) ?? [];
      const [, variable, value = ''] = VARIABLE.exec(line) ?? [];
      const [, name, parameters = '', needs = ''] = HEADER.exec(line) ?? [];
      if (/^\s+\S/.test(line)) {
        if (body.length === 0) indent = line.search(/\S/);
        body.push(line.slice(indent));
      } else if (alias) aliases.set(alias, aliased);
      else if (variable) variables.set(variable, stringValue(value));
      else if (name) {
        body = [];
        recipes.set(name, { parameters: wordsOf(parameters), needs, body });
      }
    }
    return (name, args) => {
      const recipe = name === '' ? [...recipes.values()][0] : recipes.get(aliases.get(name) ?? name);
      return recipe && taskOf(recipe, variables, args);
    };
  },
});
