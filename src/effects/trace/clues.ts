// What a command's output says about what the command did. The output itself is never stored, and these few clues are.

export interface OutputClues {
  /** Folders that `cd` or `pushd` could not enter, as the command spelled them. */
  failedCd?: string[];
  /** Programs that the shell did not find, or that found no script that they could run. */
  notFound?: string[];
  /** Files that a program, or the `shell` itself, did not find or was not allowed to open. */
  unopened?: { program: string; path: string }[];
  /** Programs that printed an error of which no more is understood. */
  complaints?: string[];
  /** Python scripts that could not be parsed, and so never began: a path, `<stdin>` or `<string>`. */
  unparsedScripts?: string[];
  /** For each Python traceback, the lines of its outermost script that were running, from the outside in. */
  tracebacks?: { script: string; lines: number[] }[];
  /** The scripts of `package.json` that npm or pnpm printed as it ran them. */
  packageScripts?: { name: string; script: string }[];
  /** What test runners and package managers said of their own files. */
  remarks?: OutputRemark[];
  /** The tasks that npm or make said it does not have. */
  missingTasks?: string[];
  /** The first line of each task that mise printed as it ran it. */
  miseTasks?: string[];
  /** The one script that Yarn or Bun printed, which comes without its name. */
  unnamedScript?: string;
  /** What git said of its own work. */
  git?: GitRemark[];
  /** The files that git listed for a merge or a pull, from the top of the repository. */
  merged?: FileList;
  /** What `git clean` said that it removed. A folder ends in a slash. */
  cleaned?: string[];
  /** What rsync said that it removed, from its destination. */
  mirrored?: string[];
  /** A database, a cloud or a registry said that it did what was asked, that it destroyed resources, or that it would not. */
  service?: 'done' | 'destroyed' | 'refused';
  /** The files that each formatter said it rewrote. */
  formatted?: (FileList & { formatter: Formatter })[];
}

export type Formatter =
  'prettier' | 'biome' | 'black' | 'isort' | 'ruff format' | 'ruff check' | 'rubocop' | 'pre-commit';

export type OutputRemark = 'kept lock file' | `wrote ${string}`;

export type GitRemark =
  | 'committed'
  | 'nothing-to-commit'
  | 'up-to-date'
  | 'already-on-branch'
  | 'updated-paths'
  | 'rebased'
  | 'conflict'
  | 'nothing-to-stash'
  | 'no-stash'
  | 'push-failed'
  | 'nothing-to-push'
  /** Git could not reach the other repository, or was not let in. */
  | 'no-remote'
  /** Git stopped before it touched the work tree. */
  | 'refused';

export interface FileList {
  written: string[];
  created?: string[];
  deleted?: string[];
  /** No file is missing from the list, as far as the output shows. */
  isComplete: boolean;
  /** The output counts files that it does not name. */
  hasOthers?: boolean;
}

/**
 * Hands out the clues of one command. The output does not say which program printed a line, so a clue holds only if
 * there is one for every run that it could be about: `cd lib; make; cd lib` with one failed `cd` settles nothing.
 * So a first walk through the command only counts who asks for what, and a second one is given the answers.
 */
export class Clues {
  /** How often each kind of clue that the output holds was asked for. */
  private readonly asked = new Map<string, number>();

  private unreadMiseLines: string[];

  constructor(
    private readonly all: OutputClues = {},
    private readonly askedInFirstWalk?: ReadonlyMap<string, number>,
  ) {
    this.unreadMiseLines = all.miseTasks ?? [];
  }

  /** Undefined when no clue was about this command. */
  forSecondWalk(): Clues | undefined {
    return this.asked.size > 0 ? new Clues(this.all, this.asked) : undefined;
  }

  get namesUnopenedFiles(): boolean {
    return this.all.unopened !== undefined;
  }

  cdFailed(folder: string): boolean {
    return this.claim(`cd ${folder}`, this.all.failedCd, (name) => name === folder) !== undefined;
  }

  wasNotFound(program: string): boolean {
    return this.claim(`find ${program}`, this.all.notFound, (name) => name === program) !== undefined;
  }

  lackedTask(task: string): boolean {
    return this.claim(`task ${task}`, this.all.missingTasks, (name) => name === task) !== undefined;
  }

  couldNotOpen(program: string, ...spellings: string[]): boolean {
    const fits = (clue: { program: string; path: string }) => clue.program === program && spellings.includes(clue.path);
    return this.claim(`open ${program} ${spellings[0]}`, this.all.unopened, fits) !== undefined;
  }

  couldNotParse(spellings: string[]): boolean {
    return (
      this.claim(`parse ${spellings[0]}`, this.all.unparsedScripts, (name) => spellings.includes(name)) !== undefined
    );
  }

  tracebackOf(spellings: string[]): number[] | undefined {
    return this.claim(`raise ${spellings[0]}`, this.all.tracebacks, ({ script }) => spellings.includes(script))?.lines;
  }

  gitSaid(remark: GitRemark): boolean {
    return this.claim(`git ${remark}`, this.all.git, (said) => said === remark) !== undefined;
  }

  /** A remark holds for every program that it can be about, as it only ever adds a change. */
  said(remark: OutputRemark): boolean {
    return this.all.remarks?.includes(remark) ?? false;
  }

  /** This too holds for every run of the program, as it only raises a doubt. */
  complained(program: string): boolean {
    return this.all.complaints?.includes(program) ?? false;
  }

  keptLockFile(): boolean {
    return this.claim('lock', this.all.remarks, (said) => said === 'kept lock file') !== undefined;
  }

  unnamedScript(): string | undefined {
    return this.claim('unnamed script', [this.all.unnamedScript], Boolean);
  }

  miseLines(): string[] {
    const lines = this.unreadMiseLines;
    this.unreadMiseLines = [];
    return lines;
  }

  merged(): FileList | undefined {
    return this.claim('merged', [this.all.merged], Boolean);
  }

  cleaned(): string[] | undefined {
    return this.claim('cleaned', [this.all.cleaned], Boolean);
  }

  removedByMirror(): string[] | undefined {
    return this.claim('mirrored', [this.all.mirrored], Boolean);
  }

  formattedBy(formatter: Formatter): FileList | undefined {
    return this.claim(`format ${formatter}`, this.all.formatted, (list) => list.formatter === formatter);
  }

  /** The formatters that said that they rewrote a file, whichever program ran them. */
  get formattersThatWrote(): Formatter[] {
    const lists = this.all.formatted?.filter(({ written, hasOthers }) => written.length > 0 || hasOthers) ?? [];
    return lists.map(({ formatter }) => formatter);
  }

  /** Something ran that may have printed any formatter's lines, so those no longer belong to one known run. */
  noteUnseenFormatters(except: Formatter[] = []): void {
    for (const { formatter } of this.all.formatted ?? []) if (!except.includes(formatter)) this.formattedBy(formatter);
  }

  packageScript(name: string): string | undefined {
    return this.claim(`script ${name}`, this.all.packageScripts, (printed) => printed.name === name)?.script;
  }

  /** The next of the clues that fit. */
  private claim<Clue>(key: string, clues: Clue[] | undefined, fits: (clue: Clue) => boolean): Clue | undefined {
    const fitting = clues?.filter(fits) ?? [];
    if (fitting.length === 0) return;
    const times = this.asked.get(key) ?? 0;
    this.asked.set(key, times + 1);
    if (!this.askedInFirstWalk || (this.askedInFirstWalk.get(key) ?? 0) > fitting.length) return;
    return fitting[times];
  }
}
