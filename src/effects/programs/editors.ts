// Line editors driven by a script. They change a file only if the script saves it.

import type { Call, Program, Programs } from '../shell/call.js';
import { each } from '../shell/tables.js';
import { linesOf, UNKNOWN } from '../trace/text.js';

const ADDRESS = /^[:\s]*(?:sil(?:ent)?!?\s+)?(?:[\d.,;$%+\s-]|\/(?:\\.|[^/\\])*\/)*/;
const SAVE = /^(?:wq?a?|W|x|xa|xit|write|wall|wqall|up|update|sav|saveas)(?:!|\b)\s*(>>)?\s*(.*)$/;
const TEXT_FOLLOWS = /^(?:[aic]|append|insert|change)!?$/;

function runCommands(call: Call, commands: string[], files: string[]): void {
  let isInText = false;
  for (const line of commands) {
    if (isInText) {
      isInText = line !== '.';
      continue;
    }
    const command = line.replace(ADDRESS, '');
    const [isSave, appends, name] = SAVE.exec(command) ?? [];
    isInText = TEXT_FOLLOWS.test(command);
    if (command.startsWith('!') || name?.startsWith('!')) call.opaque();
    else if (name) call.change(name, { action: appends ? 'append' : 'write', creates: true });
    else if (isSave || command === UNKNOWN) for (const file of files) call.change(file);
  }
}

const ed: Program = (call) => {
  const files = call.options({ valued: ['-p'] }).operands.filter((file) => file !== '-');
  runCommands(call, linesOf(call.content()), files);
};

const vim: Program = (call) => {
  const options = call.options({ valued: ['-c', '-u', '-i', '-S', '-T', '--cmd'] });
  const isCommand = (word: string): boolean => word.startsWith('+');
  const given = [...options.values('-c'), ...options.operands.filter(isCommand).map((word) => word.slice(1))];
  const scripts = options.values('-S').map((file) => call.content(file));
  if (given.length + scripts.length === 0 || call.shell.stdin.origin !== 'inherited') scripts.push(call.content());
  const commands = [...given, ...scripts.flatMap(linesOf)].flatMap((line) => line.split(/(?<!\\)\|/));
  runCommands(
    call,
    commands.map((command) => command.replace(/^:?(?:arg|buf)do\s/, '')),
    options.operands.filter((word) => !isCommand(word) && word !== '-'),
  );
};

export const editors: Programs = { ...each(['ed', 'red'], ed), ...each(['ex', 'vi', 'vim', 'nvim'], vim) };
