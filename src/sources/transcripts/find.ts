// Finds the files to read under the folders that the user named.
import { closeSync, existsSync, openSync, readdirSync, realpathSync, type Stats, statSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { attempt } from '../../attempt.js';
import { Failure } from '../../failure.js';
import { isAgentMeta } from '../claude/agents.js';
import { bytesAt } from '../files/bytes.js';
import { isSavedResult, SAVED_RESULTS } from './layout.js';

export interface Source {
  path: string;
  kind: 'transcript' | 'history' | 'backup' | 'agent-meta' | 'journal';
  /** The config folder that it was found in, when that was met on the way down. Each may be another machine's. */
  configFolder: string | null;
  size: number;
  modified: number;
  /** Where to read it, if only the archive's copy is left. */
  copy?: { location: string; isPacked: boolean };
}

const TRANSCRIPT_NAME = /\.(?:jsonl|ndjson|json)(?:\.gz)?$/i;
const HISTORY_NAME = /^history\.jsonl(?:\.gz)?$/;
const NOT_A_TRANSCRIPT = /^journal\.jsonl$|^agent-.*\..*\.json$|^sessions-index\.json$|^\._/;
const BACKUPS = 'file-history';
const CONFIG_SIGNS = new Set(['history.jsonl', BACKUPS, 'settings.json', '.credentials.json', 'plugins']);
const NEVER_ENTERED = new Set(['node_modules', '.git', SAVED_RESULTS]);

/** A config folder also holds plugins, caches and credentials, which are none of our business. */
export const RECORD_PLACES = ['projects', BACKUPS, 'history.jsonl'];

/** A file or folder that cannot be looked at is returned too: reading it then names the cause. */
export function findSources(roots: string[]): Source[] {
  const finder = new Finder();
  for (const root of roots) finder.addRoot(root);
  return [...finder.sources.values()];
}

class Finder {
  readonly sources = new Map<string, Source>();
  /** Real paths, so that a loop of links ends. */
  private readonly entered = new Set<string>();

  addRoot(root: string): void {
    const stats = statSync(root);
    if (stats.isDirectory()) this.enter(realpathSync(root), null, basename(root) === BACKUPS);
    else if (stats.isFile()) this.addFile(realpathSync(root), stats);
    else throw new Failure(`${root} is neither a file nor a folder. Save what it gives to a file first.`);
  }

  /** A session's transcript brings its subagents' with it. */
  private addFile(path: string, stats: Stats): void {
    this.add(path, kindOf(basename(path)) ?? 'transcript', null, stats);
    const folder = dirname(path);
    const sessionId = basename(path).replace(TRANSCRIPT_NAME, '');
    const subagents = join(folder, sessionId, 'subagents');
    if (existsSync(subagents)) this.enter(subagents, null, false);
    // On 2.0.x they lie among the sessions, and only their content says whose they are.
    for (const name of attempt(() => readdirSync(folder)) ?? []) {
      const beside = join(folder, name);
      if (/^agent-\w+\.jsonl$/.test(name) && attempt(() => isOfSession(beside, sessionId))) {
        this.add(beside, 'transcript', null, statSync(beside));
      }
    }
  }

  private add(path: string, kind: Source['kind'], configFolder: string | null, stats?: Stats): void {
    this.sources.set(path, { path, kind, configFolder, size: stats?.size ?? 0, modified: stats?.mtimeMs ?? 0 });
  }

  private enter(folder: string, outerConfig: string | null, inBackups: boolean): void {
    if (this.entered.has(folder)) return;
    this.entered.add(folder);
    const entries = attempt(() => readdirSync(folder, { withFileTypes: true }));
    if (!entries) this.add(folder, 'transcript', outerConfig);
    const names = entries?.map((entry) => entry.name) ?? [];
    const isConfig = names.includes('projects') && names.some((name) => CONFIG_SIGNS.has(name));
    const config = isConfig ? folder : outerConfig;

    for (const entry of entries ?? []) {
      const { name } = entry;
      if (NEVER_ENTERED.has(name) || (isConfig && !RECORD_PLACES.includes(name.replace(/\.gz$/, '')))) continue;
      const spelled = folder + sep + name;
      const kind = inBackups ? backupKindOf(name) : (kindOf(name) ?? metaKindOf(spelled));
      const isLink = entry.isSymbolicLink();
      const path = (isLink && attempt(() => realpathSync(spelled))) || spelled;
      const stats = isLink || kind ? attempt(() => statSync(path)) : undefined;
      if ((stats ?? entry).isDirectory()) this.enter(path, config, inBackups || name === BACKUPS);
      else if (kind && (stats?.isFile() ?? true)) this.add(path, kind, config, stats);
    }
  }
}

function kindOf(name: string): Source['kind'] | null {
  if (HISTORY_NAME.test(name)) return 'history';
  return TRANSCRIPT_NAME.test(name) && !NOT_A_TRANSCRIPT.test(name) ? 'transcript' : null;
}

const backupKindOf = (name: string) => (name.includes('@v') ? 'backup' : null);
const metaKindOf = (path: string) => (path.endsWith('.meta.json') && isAgentMeta(path) ? 'agent-meta' : null);

/** For a file that was found in a config folder earlier. */
export const kindByPath = (path: string): Source['kind'] | null =>
  isSavedResult(path) ? null : (backupKindOf(basename(path)) ?? kindOf(basename(path)) ?? metaKindOf(path));

function isOfSession(path: string, sessionId: string): boolean {
  if (!statSync(path).isFile()) return false;
  const fd = openSync(path, 'r');
  try {
    return /"sessionId": ?"([^"]+)"/.exec(bytesAt(fd, 0, 4096).toString())?.[1] === sessionId;
  } finally {
    closeSync(fd);
  }
}
