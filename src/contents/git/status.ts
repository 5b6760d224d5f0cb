// The output of `git status --short`, which shows where git's version was not what the file held.
import { foldersAbove, resolvePath } from '../../model/paths.js';

type Standing = 'clean' | 'changed' | 'untracked' | 'in-untracked-folder' | 'unknown';

/** The first line may have lost its leading space. */
const SHORT_LINE = /^([ MTADRCU?]?[ MTADRCU?]) (\S.*)$/gm;
const LONG_LINE = /^\t(modified|new file|deleted|both modified): +(.+)$/gm;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r' };

/** Git quotes an unusual name as C does, with each byte that is not ASCII in octal. */
export function unquoted(name: string): string {
  if (!name.startsWith('"')) return name;
  const bytes = Buffer.from(name.slice(1, -1))
    .toString('latin1')
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
    );
  return Buffer.from(bytes, 'latin1').toString();
}

export class Status {
  private readonly listed = new Map<string, Standing>();

  /** `isComplete` means that a file which is not listed was clean. */
  constructor(
    text: string,
    folder: string,
    private readonly isComplete: boolean,
  ) {
    for (const [, code = '', names = ''] of [...text.matchAll(SHORT_LINE), ...text.matchAll(LONG_LINE)]) {
      if (code.trim() === '') continue;
      for (const name of names.split(' -> '))
        this.listed.set(resolvePath(folder, unquoted(name)), code === '??' ? 'untracked' : 'changed');
    }
  }

  /** From the summary that Claude Code gives the model at the start. It cuts a long list short. */
  static atSessionStart(summary: string, project: string): Status | null {
    const list = /\nStatus:\n(.*?)(?:\n\nRecent commits:|$)/s.exec(summary)?.[1];
    return list === undefined ? null : new Status(list, project, !list.includes('truncated'));
  }

  files(): string[] {
    return [...this.listed.keys()];
  }

  of(path: string): Standing {
    const own = this.listed.get(path);
    if (own) return own;
    // An untracked folder is listed in place of its files.
    if (foldersAbove(path).some((folder) => this.listed.has(folder))) return 'in-untracked-folder';
    return this.isComplete ? 'clean' : 'unknown';
  }
}
