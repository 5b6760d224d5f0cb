// Where the hook begins. Compiling its parts would take longer than the work that they do at most events, so this loads
// them with V8's code cache. `module.enableCompileCache` does the same, but only from Node 22.1 on.
// Whatever this file imports is compiled at every start.
import { existsSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Script } from 'node:vm';

/** The installer makes this folder. Without it nothing is cached. */
const CACHE = join(__dirname, '..', '..', 'code-cache');

/** These are loaded when they are first used, which at most events is never. scripts/build.js names the late parts. */
const LOADED_LATE = /^(?:node:child_process$|node:crypto$|\.\/late-)/;

type Exports = Record<string | symbol, unknown>;

const loaded = new Map<string, { exports: Exports }>();

function load(name: string): Exports {
  return LOADED_LATE.test(name) ? new Proxy({}, { get: (_, member) => loadNow(name)[member] }) : loadNow(name);
}

function loadNow(name: string): Exports {
  if (!name.startsWith('./')) return require(name);
  let part = loaded.get(name);
  if (!part) {
    part = { exports: {} };
    loaded.set(name, part);
    const file = join(__dirname, name);
    compile(file).runInThisContext()(part.exports, load, part, file, __dirname);
  }
  return part.exports;
}

function compile(filename: string): Script {
  // V8 tells two sources apart only by their length. It does reject what another version of it has compiled.
  const cacheFile = join(CACHE, `${basename(filename)}-${statSync(filename).mtimeMs}`);
  const cachedData = existsSync(cacheFile) ? readFileSync(cacheFile) : undefined;
  const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(filename, 'utf8')}\n})`;
  const script = new Script(source, { filename, cachedData });
  // By the end, the functions that ran have been compiled too.
  if (script.cachedDataRejected !== false && existsSync(CACHE)) process.on('exit', () => save(script, cacheFile));
  return script;
}

function save(script: Script, file: string): void {
  const draft = `${file}.${process.pid}.draft`;
  try {
    writeFileSync(draft, script.createCachedData(), { flush: true });
    renameSync(draft, file);
  } catch {
    // The next start is only slower.
  }
}

// This is main.ts.
load('./program.js');
