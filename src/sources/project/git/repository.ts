// A project's git repository, as a source of what its files held. Paths are relative to its top.
import { readFileSync } from 'node:fs';
import { EOL } from 'node:os';
import { resolve } from 'node:path';
import { attempt } from '../../../attempt.js';
import { groupBy } from '../../../collections.js';
import { listReflog, type RefMove, readReflog } from './reflog.js';
import { git, gitList } from './run.js';

/** A file in a commit or the index. A submodule is `other`. */
export interface GitEntry {
  id: string;
  kind: 'file' | 'executable' | 'link' | 'other';
}

/** With the time and the size that the file had on disk when git last read or wrote it. Both may be 0. */
export interface IndexEntry extends GitEntry {
  writtenAt: number;
  size: number;
  /** Git was told not to look at the file, by `--assume-unchanged`, `--skip-worktree` or a sparse checkout. */
  isUnwatched: boolean;
}

/** Each path that differs, with what it became; null where it was removed. */
export type TreeChanges = Map<string, GitEntry | null>;

/**
 * How git turns what it stores into a file.
 * - `line-ends`: the file may have had LF or CRLF, whichever git stores.
 * - `crlf`: the same, and git writes it with CRLF.
 * - `filter`: a program or another encoding stands between them, as with Git LFS.
 */
export type Conversion = 'none' | 'line-ends' | 'crlf' | 'filter';

export interface DatedCommit {
  id: string;
  /** The first one. */
  parent: string | null;
  time: number;
}

/** Where the reflogs are kept: in two files, or in the tables that `tableList` names. */
interface LogPlaces {
  head: string;
  stash: string;
  tableList: string;
}

export interface Stash {
  time: number;
  files: TreeChanges;
}

/** A larger file is not read, from git or from the disk. */
export const MAX_FILE_BYTES = 64 * 2 ** 20;
const MOST_BYTES_A_BATCH = 256 * 2 ** 20;
const MOST_STASHES = 20;
const MOST_COMMITS_LISTED = 20;

const SHORTEST_ID = 7;

const PASS_OVER_MISSING = ['--ignore-missing', '--missing=allow-any'];
const OFF = /^(?:false|no|off|0)$/i;
const KINDS: Record<string, GitEntry['kind']> = { 100644: 'file', 100755: 'executable', 120000: 'link' };

const entryOf = (mode: string, id: string): GitEntry => ({ id, kind: KINDS[mode] ?? 'other' });

export class Repository {
  private readonly blobs = new Map<string, Buffer | null>();

  private readonly settings = new Map<string, boolean>();

  private listedMoves: { tables: string; moves: RefMove[] } | undefined;

  private constructor(
    /** Where it is. */
    private readonly folder: string,
    private readonly logs: LogPlaces,
    readonly hash: 'sha1' | 'sha256',
    /** Where the records say that it is. */
    readonly top = folder,
  ) {}

  /** The same repository, for records that were made while it was at `top`. */
  knownAs(top: string): Repository {
    return top === this.top ? this : new Repository(this.folder, this.logs, this.hash, top);
  }

  /** It was moved, or is another clone. */
  get isElsewhere(): boolean {
    return this.top !== this.folder;
  }

  /** Null if git cannot read a repository whose top is that folder. */
  static open(top: string): Repository | null {
    const places = ['logs/HEAD', 'logs/refs/stash', 'reftable/tables.list'].flatMap((name) => ['--git-path', name]);
    const [wayUp, hash, ...paths] = gitList(top, ['rev-parse', '--show-cdup', '--show-object-format', ...places], '\n');
    const [head, stash, tableList] = paths.map((path) => resolve(top, path));
    if (wayUp !== '' || !head || !stash || !tableList) return null;
    return new Repository(top, { head, stash, tableList }, hash === 'sha256' ? hash : 'sha1');
  }

  headMoves(): RefMove[] {
    const tables = this.tables();
    if (tables === undefined) return readReflog(this.logs.head);
    // Each change to a ref changes the list of tables, so git is asked again only then.
    if (this.listedMoves?.tables !== tables) this.listedMoves = { tables, moves: listReflog(this.folder, 'HEAD') };
    return this.listedMoves.moves;
  }

  /** The newest commit that was made by then, of today's branch or of those that lead to `tip`. */
  commitMadeBy(time: number, tip = 'HEAD'): string | null {
    const before = `--before=${new Date(time).toISOString()}`;
    return this.lines(['rev-list', '-1', '--first-parent', before, tip, '--'])[0] ?? null;
  }

  /** On any branch. */
  commitsMadeIn(since: number, until: number): DatedCommit[] {
    const span = [`--since=${new Date(since).toISOString()}`, `--until=${new Date(until).toISOString()}`];
    return this.dated([...span, '--branches', '--remotes', '--tags', 'HEAD']);
  }

  /** Looks up these ids, which may be shortened, by one run of git. */
  commitFinder(ids: string[]): (id: string) => DatedCommit | undefined {
    const found = this.dated(['--no-walk', '--stdin'], ids.map((id) => `${id}\n`).join(''));
    const byStart = groupBy(found, ({ id }) => id.slice(0, SHORTEST_ID));
    return (short) => byStart.get(short.slice(0, SHORTEST_ID))?.find(({ id }) => id.startsWith(short));
  }

  /** Null if the commit is gone. */
  tree(commit: string): Map<string, GitEntry> | null {
    const listing = git(this.folder, ['ls-tree', '-r', '-z', '--full-tree', commit]);
    const entries = listing?.toString().matchAll(/(\d+) \w+ (\w+)\t([^\0]+)\0/g);
    return entries ? new Map([...entries].map(([, mode = '', id = '', path = '']) => [path, entryOf(mode, id)])) : null;
  }

  /** What differs in each pair of commits, by one run of git. */
  differences(pairs: { from: string; to: string }[]): TreeChanges[] {
    const result = pairs.map((): TreeChanges => new Map());
    const args = ['diff-tree', '--stdin', '--always', '-r', '-z', '--raw', '--no-renames', '--no-ext-diff'];
    const fields = gitList(this.folder, args, '\0', pairs.map(({ from, to }) => `${to} ${from}\n`).join(''));
    // Each pair's changes follow the id of its commit. A change is two fields: what happened, and the path.
    let pair = -1;
    for (let index = 0; index < fields.length; index++) {
      const field = fields[index] as string;
      if (!field.startsWith(':')) {
        pair = pairs.findIndex(({ to }, place) => place > pair && to === field);
        continue;
      }
      const [, mode = '', , id = '', status] = field.split(' ');
      result[pair]?.set(fields[++index] as string, status === 'D' ? null : entryOf(mode, id));
    }
    return result;
  }

  /** Today's index. */
  index(): Map<string, IndexEntry> {
    const listing = git(this.folder, ['ls-files', '--stage', '--debug', '-v', '-z'])?.toString() ?? '';
    const entries = listing.matchAll(/^(\w) (\d+) (\w+) 0\t([^\0]+)\0[^\0]*?mtime: (\d+):(\d+)[^\0]*?size: (\d+)/gm);
    const index = new Map<string, IndexEntry>();
    for (const [, tag, mode = '', id = '', path = '', seconds, nanoseconds, size] of entries) {
      const writtenAt = Number(seconds) * 1000 + Number(nanoseconds) / 1e6;
      index.set(path, { ...entryOf(mode, id), writtenAt, size: Number(size), isUnwatched: tag !== 'H' });
    }
    return index;
  }

  /** Whether a setting that is on by default has been left on. */
  isOn(setting: 'core.fileMode' | 'status.showUntrackedFiles'): boolean {
    if (!this.settings.has(setting))
      this.settings.set(setting, !OFF.test(this.lines(['config', '--get', setting])[0] ?? ''));
    return this.settings.get(setting) === true;
  }

  /** The files on disk that git neither tracks nor ignores. */
  untracked(): string[] {
    return gitList(this.folder, ['ls-files', '--others', '--exclude-standard', '-z'], '\0');
  }

  ignored(paths: string[]): Set<string> {
    // The dot keeps a name that starts with a colon from being read as an instruction.
    const input = paths.map((path) => `./${path}\0`).join('');
    const matches = git(this.folder, ['check-ignore', '--no-index', '--stdin', '-z'], input);
    // Taking a file for ignored only makes less of git's silence about it.
    return new Set(
      matches
        ? matches
            .toString()
            .split('\0')
            .map((path) => path.slice(2))
        : paths,
    );
  }

  /** The newest stashes, and those of `dropped` that git has not yet pruned. */
  stashes(dropped: string[]): Stash[] {
    const logged = this.tables() === undefined ? readReflog(this.logs.stash) : listReflog(this.folder, 'refs/stash');
    const ids = [...logged.map((move) => move.to), ...dropped].slice(-MOST_STASHES);
    if (ids.length === 0) return [];
    const args = ['rev-list', '--no-walk', '--ignore-missing', '--timestamp', '--parents', ...ids, '--'];
    return this.lines(args).map((line) => {
      const [seconds, to = '', from = '', , untracked] = line.split(' ');
      const [files = new Map()] = this.differences([{ from, to }]);
      for (const [path, entry] of (untracked && this.tree(untracked)) || []) files.set(path, entry);
      return { time: Number(seconds) * 1000, files };
    });
  }

  /** The commits up to `commit` that no branch or tag leads to any more, newest first. */
  unreachableFrom(commit: string): { id: string; subject: string }[] {
    const notKept = ['--not', 'HEAD', '--branches', '--tags', '--remotes', '--'];
    const args = ['rev-list', `--max-count=${MOST_COMMITS_LISTED}`, '--pretty=oneline', commit, ...notKept];
    return this.lines(args).map((line) => ({
      id: line.slice(0, line.indexOf(' ')),
      subject: line.slice(line.indexOf(' ') + 1),
    }));
  }

  conversions(paths: string[]): Map<string, Conversion> {
    const autocrlf = this.lines(['config', '--get', 'core.autocrlf'])[0] ?? 'false';
    const convertsAll = !OFF.test(autocrlf);
    const eolSetting = this.lines(['config', '--get', 'core.eol'])[0] ?? (EOL === '\n' ? 'lf' : 'crlf');
    const writesCrlf = convertsAll ? autocrlf !== 'input' : eolSetting === 'crlf';
    const names = ['text', 'eol', 'filter', 'ident', 'working-tree-encoding'];
    const input = paths.map((path) => `${path}\0`).join('');
    // Three fields for each path and attribute: the path, the attribute and its value.
    const fields = gitList(this.folder, ['check-attr', '--stdin', '-z', ...names], '\0', input);
    const isSet = (value: string | undefined) => value !== 'unspecified' && value !== 'unset';
    return new Map(
      paths.map((path, place): [string, Conversion] => {
        const [text, eol, ...filters] = names.map((_, name) => fields[(place * names.length + name) * 3 + 2]);
        if (filters.some(isSet)) return [path, 'filter'];
        if (text === 'unset' || !(convertsAll || isSet(text) || isSet(eol))) return [path, 'none'];
        return [path, eol === 'crlf' || (eol !== 'lf' && writesCrlf) ? 'crlf' : 'line-ends'];
      }),
    );
  }

  /** Null if it is gone or too large. */
  blob(id: string): Buffer | null {
    this.load([id]);
    return this.blobs.get(id) ?? null;
  }

  /** Reads many blobs in few runs of git, ahead of their use. */
  load(ids: string[]): void {
    const wanted = [...new Set(ids)].filter((id) => !this.blobs.has(id));
    if (wanted.length === 0) return;
    for (const id of wanted) this.blobs.set(id, null);
    let batch: string[] = [];
    let batchBytes = 0;
    for (const line of this.described(wanted)) {
      const [id = '', type, size] = line.split(' ');
      if (type !== 'blob' || Number(size) > MAX_FILE_BYTES) continue;
      batch.push(id);
      batchBytes += Number(size);
      if (batchBytes < MOST_BYTES_A_BATCH) continue;
      this.readBatch(batch);
      [batch, batchBytes] = [[], 0];
    }
    if (batch.length > 0) this.readBatch(batch);
  }

  /** The id, type and size of each. */
  private described(ids: string[]): string[] {
    const describe = (some: string[]) => this.lines(['cat-file', '--batch-check'], `${some.join('\n')}\n`);
    const all = describe(ids);
    if (all.length > 0) return all;
    // In a partial clone, an older git gives up at the first blob that it may not fetch.
    const present = this.lines(['rev-list', '--objects', ...PASS_OVER_MISSING, '--stdin'], `${ids.join('\n')}\n`);
    return present.length > 0 ? describe(present.map((line) => line.trim())) : [];
  }

  private dated(args: string[], input?: string): DatedCommit[] {
    return this.lines(['rev-list', '--timestamp', '--parents', ...PASS_OVER_MISSING, ...args, '--'], input).map(
      (line) => {
        const [seconds, id = '', parent = null] = line.split(' ');
        return { id, parent, time: Number(seconds) * 1000 };
      },
    );
  }

  /** Undefined unless the refs are kept in a reftable. */
  private tables(): string | undefined {
    return attempt(() => readFileSync(this.logs.tableList, 'utf8'));
  }

  private readBatch(ids: string[]): void {
    const output = git(this.folder, ['cat-file', '--batch'], `${ids.join('\n')}\n`) ?? Buffer.alloc(0);
    for (let start = 0; start < output.length; ) {
      const headerEnd = output.indexOf('\n', start);
      const [id = '', , size] = output.toString('utf8', start, headerEnd).split(' ');
      const end = headerEnd + 1 + Number(size);
      if (end < output.length) this.blobs.set(id, output.subarray(headerEnd + 1, end));
      start = end + 1;
    }
  }

  private lines(args: string[], input?: string): string[] {
    return gitList(this.folder, args, '\n', input);
  }
}
