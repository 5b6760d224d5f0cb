import { parse } from 'unbash';

/** Whether the text is one simple command: no list, pipe or loop. */
export function isLoneCommand(command: string): boolean {
  const { commands } = parse(command);
  return commands.length === 1 && commands[0]?.command.type === 'Command';
}
