// Follows a Python script, as far as the output shows that it got.

import type { Call } from '../../shell/call.js';
import { byName } from '../../shell/tables.js';
import { isKnown, UNKNOWN } from '../../trace/text.js';
import { runTree } from '../evaluate.js';
import type { Library } from '../library.js';
import * as shared from '../library.js';
import type { Value } from '../values.js';
import { DATA_FUNCTIONS, DATA_METHODS } from './data.js';
import { FILE_FUNCTIONS, FILE_METHODS } from './files.js';
import { isHarmless } from './harmless.js';
import { addToSearchPath, MODULE_FUNCTIONS, parse } from './modules.js';
import { PATH_FUNCTIONS, PATH_METHODS, pathProperty } from './paths.js';
import { PROCESS_FUNCTIONS, PROCESS_METHODS } from './processes.js';
import { TEXT_FILE_METHODS } from './text-files.js';
import { MAY_OUTLIVE_ERROR } from './traceback.js';

const functions = byName(FILE_FUNCTIONS, PATH_FUNCTIONS, PROCESS_FUNCTIONS, DATA_FUNCTIONS, MODULE_FUNCTIONS);
const METHOD_TABLES = [shared.sharedMethods, FILE_METHODS, PATH_METHODS, PROCESS_METHODS, DATA_METHODS];
const plainMethods = byName(...METHOD_TABLES);
const methodsWithText = byName(TEXT_FILE_METHODS, ...METHOD_TABLES);

export function runPython(call: Call, source: string, argv: string[]): void {
  const data = (name: string): Value | undefined => {
    if (name === 'sys.stdin') call.input();
    if (name === 'sys.argv') return argv;
    if (name === '__name__') return '__main__';
    if (name === '__file__') return call.shell.resolve(argv[0] ?? UNKNOWN);
    if (name === 'os.devnull') return '/dev/null';
    if (name === 'os.sep') return '/';
    if (name === 'sys.executable') return 'python';
    return name.startsWith('os.environ.') ? call.shell.lookUp(name.slice('os.environ.'.length))?.[0] : undefined;
  };
  const methods = call.trace.setting.followsText ? methodsWithText : plainMethods;
  const library: Library = { functions, methods, isHarmless, data, property: pathProperty, passesSelf: true };
  if (argv[0]?.includes('/')) addToSearchPath(call, shared.parentOf(argv[0]));
  const [script = '-'] = argv;
  const spellings =
    script === '-' ? ['<stdin>'] : script === '-c' ? ['<string>'] : [script, call.shell.resolve(script)];
  const { clues, reach } = call.trace;
  if (clues.couldNotParse(spellings)) {
    call.fail();
    return;
  }
  const traceback = clues.tracebackOf(spellings);
  // The lines of a traceback mean nothing in a text that may differ from the one that ran.
  const isSameText = isKnown(source) && !reach.isFromDisk;
  const { tree, isBroken, hasFailed } = parse(
    call,
    source,
    isSameText && !MAY_OUTLIVE_ERROR.test(source) ? traceback : undefined,
  );
  if (isBroken) call.opaque('unparsed');
  call.trace.reach.doubting(isBroken, () => runTree(call, library, tree));
  if (hasFailed) call.fail();
}
