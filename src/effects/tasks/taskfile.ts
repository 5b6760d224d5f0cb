// The tasks of a Taskfile, which the program `task` runs.
import { UNKNOWN } from '../trace/text.js';
import { fieldOf, listOf, parseJson, stringOf } from './json.js';
import type { TaskRunner, TaskStep } from './task.js';

const withoutTemplates = (text: string): string => text.replace(/\{\{[^{}]*\}\}/g, UNKNOWN);

function commandStep(command: unknown): TaskStep {
  const task = stringOf(fieldOf(command, 'task'));
  if (task !== undefined) return { task: withoutTemplates(task) };
  return { script: withoutTemplates(stringOf(command) ?? stringOf(fieldOf(command, 'cmd')) ?? UNKNOWN) };
}

export const TASKFILE: TaskRunner = {
  files: ['Taskfile.yml', 'Taskfile.yaml', 'taskfile.yml'],
  searchesUp: true,
  parse(text) {
    const tasks = fieldOf(parseJson(text), 'tasks');
    if (tasks === undefined) return;
    return (name) => {
      const task = fieldOf(tasks, name || 'default');
      if (task === undefined) return;
      const isTable = typeof task === 'object' && !Array.isArray(task);
      const commands = listOf(isTable ? (fieldOf(task, 'cmds') ?? fieldOf(task, 'cmd')) : task);
      const needs = listOf(fieldOf(task, 'deps')).map((need) => (typeof need === 'string' ? { task: need } : need));
      const folder = stringOf(fieldOf(task, 'dir'));
      return {
        steps: [...needs, ...commands].map(commandStep),
        folder: folder && withoutTemplates(folder),
        mayBeSkipped: fieldOf(task, 'sources') !== undefined || fieldOf(task, 'status') !== undefined,
      };
    };
  },
};
