// Loads better-sqlite3, which holds native code. npm installs version 12 for Node 20, and 13 for Node 22 and later.
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import type Sqlite from 'better-sqlite3';
import { attempt } from '../../attempt.js';
import { Failure } from '../../failure.js';

const require = createRequire(import.meta.url);

/** Version 13 needs this Node-API, which came with Node 22.14 and 23.6. Without it, the process dies without a word. */
const NODE_API_OF_13 = 10;

let driver: typeof Sqlite | undefined;

export function loadDriver(): typeof Sqlite {
  driver ??= load();
  return driver;
}

function load(): typeof Sqlite {
  const manifest = attempt(() => require.resolve('better-sqlite3/package.json'));
  if (!manifest) throw new Failure('The module better-sqlite3 is missing. Install ccsleuth again.');
  const { version } = require(manifest) as { version: string };
  const shipsBinaries = Number.parseInt(version, 10) >= 13;
  if (shipsBinaries && Number(process.versions.napi) < NODE_API_OF_13) {
    throw new Failure(
      `ccsleuth was installed with better-sqlite3 ${version}, which cannot run on Node ${process.versions.node}.\n` +
        'Use Node 22.14 or 24 and later, or install ccsleuth again under Node 20.',
    );
  }
  try {
    const Driver = require('better-sqlite3') as typeof Sqlite;
    // The native code is loaded with the first database.
    new Driver(':memory:').close();
    return Driver;
  } catch (error) {
    // Unlike `npm rebuild`, this works whatever npm's rule on install scripts, and wherever the module was put.
    throw new Failure(
      `The native module better-sqlite3 ${causeOf(error as Error)}. Build it with:\n` +
        `  npm run ${shipsBinaries ? 'build-release' : 'install'} --prefix "${dirname(manifest)}"\n` +
        'That may compile SQLite, which needs Python, make and a C++ compiler.',
    );
  }
}

function causeOf({ message }: Error): string {
  if (message.includes('NODE_MODULE_VERSION')) return 'was built for another version of Node';
  const library = /\bGLIBC(?:XX)?_[\d.]+/.exec(message)?.[0];
  return library ? `needs newer system libraries (${library}) than this Linux has` : 'is not built';
}
