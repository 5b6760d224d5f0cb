// The state of one PowerShell process. Its folder and its environment are in a `Shell`, which programs are run from.
import { isWindowsPath } from '../../../model/paths.js';
import { homeIn } from '../../shell/environment.js';
import type { ExitStatus, Shell } from '../../shell/state.js';
import { UNKNOWN } from '../../trace/text.js';
import type { Trace } from '../../trace/trace.js';
import type { PowerShellHalt, Script } from '../syntax/tree.js';
import type { Given } from './parameters.js';
import { is, itemAt, type PsValue, textOf } from './values.js';

/** The way back to the cmdlets and programs, which run script blocks in turn. */
export type RunCommand = (
  ps: Runspace,
  command: PsValue,
  args: Given[],
  input: PsValue[] | null,
  isDotted: boolean,
) => PsValue[];

type Scope = Map<string, PsValue>;

const CONSTANTS = new Map<string, PsValue>([
  ['null', null],
  ['true', true],
  ['false', false],
]);
/** PowerShell sets these by itself, so what a script put there does not last. */
const AUTOMATIC = new Set(['lastexitcode', 'matches', 'error']);
/** These change what other commands do. */
const FAR_REACHING = /^(?:psdefaultparametervalues|whatifpreference|ofs|(?:function|alias|variable|[a-z]):.*)$/s;
const OUTER_SCOPE = /^(?:global|script):/;
const ANY_SCOPE = /^(?:global|script|local|private|using):/;

export class Runspace {
  readonly trace: Trace;
  functions = new Map<string, Script>();
  halt: PowerShellHalt | null = null;
  /** Whether the last pipeline succeeded. */
  status: ExitStatus = 'yes';
  /** From the outermost to the innermost. */
  private scopes: Scope[] = [new Map()];

  constructor(
    readonly shell: Shell,
    readonly runCommand: RunCommand,
    /** On Windows, `rm`, `cp` and the like are names of cmdlets. Elsewhere they are the system's programs. */
    readonly isWindows: boolean,
    /** .NET resolves a relative path against this, whatever `Set-Location` has done since. */
    readonly startFolder = shell.cwd,
  ) {
    this.trace = shell.trace;
  }

  get home(): string {
    return homeIn(this.trace.setting);
  }

  /** Reports that the text does not show what happens here. */
  opaque(method: string): PsValue {
    this.trace.opaque(this.shell.cwd, method);
    return UNKNOWN;
  }

  get(fullName: string): PsValue {
    if (fullName.startsWith('env:')) return this.fromEnvironment(fullName.slice('env:'.length).toUpperCase());
    const name = fullName.replace(ANY_SCOPE, '');
    if (name === 'psitem') return this.get('_');
    if (name === 'pwd') return itemAt(this.shell.cwd);
    if (name === 'home') return this.home;
    const holders = [CONSTANTS, ...this.scopes.toReversed()].filter((scope) => scope.has(name));
    // Which scope is the script's own is not tracked, so a name that several hold could be any of them.
    if (OUTER_SCOPE.test(fullName) && holders.length > 1) return UNKNOWN;
    return holders[0] ? (holders[0].get(name) as PsValue) : UNKNOWN;
  }

  set(fullName: string, value: PsValue): void {
    const name = fullName.replace(ANY_SCOPE, '');
    if (name.startsWith('env:')) this.shell.set(name.slice('env:'.length).toUpperCase(), textOf(value));
    else if (FAR_REACHING.test(name)) this.opaque('powershell');
    else if (OUTER_SCOPE.test(fullName)) this.setOutside(name, value);
    else if (!AUTOMATIC.has(name)) this.scopes.at(-1)?.set(name, value);
  }

  /** A list or a table was changed in place. Any variable may share it, so none of them is known any more. */
  forgetCollections(): void {
    this.spendOnVariables();
    for (const scope of this.scopes)
      for (const [name, value] of scope) if (Array.isArray(value) || is('table', value)) scope.set(name, UNKNOWN);
  }

  /** Runs `work`, whose variables and functions end with it. */
  inNewScope<T>(work: () => T): T {
    this.spendOnVariables();
    const { functions } = this;
    this.functions = new Map(functions);
    this.scopes.push(new Map());
    const result = work();
    this.scopes.pop();
    this.functions = functions;
    return result;
  }

  fork(): Runspace {
    this.spendOnVariables();
    const child = new Runspace(this.shell.fork(), this.runCommand, this.isWindows, this.startFolder);
    child.scopes = this.scopes.map((scope) => new Map(scope));
    child.functions = new Map(this.functions);
    return child;
  }

  /** Goes on after one of two forks ran: whatever they disagree about is unknown. */
  join(one: Runspace, other: Runspace): void {
    this.shell.join([one.shell, other.shell]);
    const isSameStack = one.shell.folderStack === other.shell.folderStack;
    this.shell.folderStack = isSameStack ? one.shell.folderStack : [];
    this.functions = new Map([...one.functions, ...other.functions]);
    for (const [name, script] of one.functions) if (this.functions.get(name) !== script) this.functions.delete(name);
    this.scopes = one.scopes.map((ours, depth) => {
      const theirs = other.scopes[depth] as Scope;
      const agreed = (name: string): PsValue =>
        ours.get(name) === theirs.get(name) ? (ours.get(name) as PsValue) : UNKNOWN;
      return new Map([...ours.keys(), ...theirs.keys()].map((name) => [name, agreed(name)]));
    });
  }

  /** Whether no variable that was known has changed, nor the folder, since `earlier` was forked. */
  knowsAsMuchAs(earlier: Runspace): boolean {
    const isKept = (scope: Scope, depth: number): boolean =>
      [...scope].every(([name, value]) => value === UNKNOWN || this.scopes[depth]?.get(name) === value);
    return this.shell.cwd === earlier.shell.cwd && earlier.scopes.every(isKept);
  }

  private setOutside(name: string, value: PsValue): void {
    const holders = this.scopes.filter((scope) => scope.has(name));
    for (const scope of holders) scope.set(name, UNKNOWN);
    if (holders.every((scope) => scope === this.scopes[0])) this.scopes[0]?.set(name, value);
  }

  private fromEnvironment(name: string): string {
    // Git Bash has the same folder as /tmp.
    const isTemp = isWindowsPath(this.startFolder) && (name === 'TEMP' || name === 'TMP');
    return (
      this.shell.assigned(name) ??
      (isTemp ? `${this.home}/AppData/Local/Temp` : (this.shell.lookUp(name)?.[0] ?? UNKNOWN))
    );
  }

  private spendOnVariables(): void {
    this.trace.budget.spend(this.scopes.reduce((sum, scope) => sum + scope.size, this.functions.size) * 50);
  }
}
