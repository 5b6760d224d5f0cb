import { each } from '../../shell/tables.js';
import type { LibraryEntries, LibraryEntry } from '../library.js';
import * as shared from '../library.js';
import { textOf } from '../values.js';

const runs: LibraryEntry = ({ call, args: [command], named }) =>
  shared.spawn(call, command ?? named.get('args'), named.get('cwd'));

const environment: LibraryEntry = ({ call, args: [key, fallback] }) => call.shell.lookUp(textOf(key))?.[0] ?? fallback;

export const PROCESS_FUNCTIONS: LibraryEntries = {
  ...each(
    ['os.system', 'os.popen', 'subprocess.run', 'subprocess.call', 'subprocess.check_call', 'subprocess.check_output'],
    runs,
  ),
  ...each(['subprocess.Popen', 'subprocess.getoutput', 'subprocess.getstatusoutput'], runs),
  ...each(
    [
      'exec',
      'eval',
      'os.execv',
      'os.execvp',
      'os.execl',
      'os.execlp',
      'os.execve',
      'os.execvpe',
      'os.spawnl',
      'os.spawnlp',
      'os.spawnv',
      'os.spawnvp',
      'os.posix_spawn',
      'os.posix_spawnp',
      'shutil.make_archive',
      'shutil.unpack_archive',
      'pandas.ExcelWriter',
    ],
    shared.isOpaque,
  ),
  ...each(['asyncio.create_subprocess_exec', 'asyncio.create_subprocess_shell'], shared.isOpaque),
  ...each(['exit', 'quit', 'sys.exit', 'os._exit'], shared.exits),
  input: shared.readsStdin,

  ...each(['os.getenv', 'os.environ.get'], environment),
};

export const PROCESS_METHODS: LibraryEntries = { exec_module: shared.isOpaque };
