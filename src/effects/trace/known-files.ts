// What is known about files at the current point: from the command so far, and from the session's earlier calls.
import { isWithin } from '../../model/paths.js';
import type { Budget } from './budget.js';
import type { Setting } from './effects.js';
import { coveredBy } from './memory.js';
import { UNKNOWN } from './text.js';
import type { Details } from './trace.js';

export class KnownFiles {
  /** What the command last did to each file; null once the file is gone. */
  private readonly changed = new Map<string, Details | null>();
  private readonly folders = new Set<string>();

  constructor(
    private readonly setting: Setting,
    private readonly budget: Budget,
  ) {}

  note(path: string, details: Details): void {
    this.changed.set(path, details.action === 'delete' ? null : details);
  }

  /** Any file under the pattern may hold something else now. */
  forgetContents(pattern: string): void {
    const isCovered = coveredBy(pattern);
    this.budget.spend(this.changed.size * 10);
    for (const [path, change] of this.changed) if (change && isCovered(path)) change.text = undefined;
    for (const path of this.setting.earlier.keys())
      if (isCovered(path) && !this.changed.has(path)) this.changed.set(path, null);
  }

  addFolder(path: string): void {
    this.folders.add(path);
  }

  contentOf(path: string): string {
    if (path === '/dev/null') return '';
    if (path.includes(UNKNOWN)) return UNKNOWN;
    return (this.changed.has(path) ? this.changed.get(path)?.text : this.setting.earlier.get(path)) ?? UNKNOWN;
  }

  /** The last change that this command made to a file which is still there. */
  lastChangeTo(path: string): Details | undefined {
    return this.changed.get(path) ?? undefined;
  }

  wasChanged(path: string): boolean {
    return this.changed.has(path);
  }

  wasChangedUnder(pattern: string): boolean {
    this.budget.spend(this.changed.size * 10);
    return [...this.changed.keys()].some(coveredBy(pattern));
  }

  isFile(path: string): boolean {
    const change = this.changed.get(path);
    return change === undefined ? this.setting.earlier.has(path) : change?.kind === 'edit';
  }

  isFolder(path: string): boolean {
    const { cwd, home, earlier } = this.setting;
    if (this.folders.has(path) || isWithin(path, cwd) || path === home || path.endsWith('/tmp')) return true;
    if (!this.changed.has(path) && this.setting.isFolder?.(path)) return true;
    this.budget.spend((this.changed.size + earlier.size) * 10);
    return [...this.changed.keys(), ...earlier.keys()].some((file) => file.startsWith(`${path}/`));
  }
}
