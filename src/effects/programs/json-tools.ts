import type { Program, Programs } from '../shell/call.js';
import { each } from '../shell/tables.js';
import { fieldOf, parseJson, stringOf } from '../tasks/json.js';
import { isKnown, UNKNOWN } from '../trace/text.js';
import { filter } from './filters.js';

/** The raw value of a filter such as `.tool_input.file_path // empty` on known JSON, which is how hooks read their input. */
function jqValue(filter: string, input: string): string | undefined {
  const json = isKnown(input) ? parseJson(input) : undefined;
  const values = filter.split('//').map((choice) => {
    const path = /^\s*((?:\.\w+\??)+)\s*$/.exec(choice)?.[1];
    return path?.replaceAll('?', '').split('.').slice(1).reduce(fieldOf, json);
  });
  return stringOf(values.find((value) => value !== undefined));
}

const jq: Program = (call) => {
  const [flag, expression = '', file] = call.args;
  const value =
    (flag === '-r' || flag === '--raw-output') && file === undefined
      ? jqValue(expression, call.shell.stdin.text)
      : undefined;
  if (value !== undefined) {
    call.print(`${value}\n`);
    return 'likely';
  }
  const takesTwo = (word = ''): boolean => /^--(?:arg|argjson|slurpfile|rawfile)$/.test(word);
  const args = call.args.filter((_, at) => !takesTwo(call.args[at - 1]) && !takesTwo(call.args[at - 2]));
  return call.continueAs(
    filter({ valued: ['--indent', '-f', '-L'], patternUnless: ['-f'], noInput: ['-n', '--null-input'] }),
    args,
  );
};

const yq: Program = (call) => {
  const options = call.options({
    valued: ['-o', '-p', '-I', '--output-format', '--input-format', '--indent', '--from-file'],
  });
  const operands = options.operands.slice(/^(?:e|ea|eval|eval-all)$/.test(options.operands[0] ?? '') ? 1 : 0);
  const files = operands.slice(options.has('--from-file') || /\.(?:ya?ml|json)$/.test(operands[0] ?? '') ? 0 : 1);
  if (options.has('-i', '--inplace', '--in-place')) call.change(files[0] ?? operands.at(-1) ?? UNKNOWN);
  else if (!options.has('-n', '--null-input')) call.inputs(files);
};

export const jsonTools: Programs = {
  ...each(['jq', 'gojq', 'jaq'], jq),
  yq,
};
