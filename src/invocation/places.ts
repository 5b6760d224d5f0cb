// Where transcripts, the database and the user's prices are.
import { createHash } from 'node:crypto';
import { existsSync, lstatSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { bundled, VERSION } from '../package.js';
import { RECORD_PLACES } from '../sources/transcripts/find.js';
import { realPath } from './real-path.js';

export interface PlaceOptions {
  dir?: string[];
  demo?: boolean;
  db?: string;
  prices?: string;
}

export interface Places {
  folders: string[];
  /** The folders are the user's own config folders, not named with --dir or --demo. */
  own: boolean;
  /** ccsleuth's own data folder, whatever --db says. It may not exist yet. */
  data: string;
  database: string;
  prices: string | undefined;
}

/** Neither cron, PowerShell nor `--dir=~/x` expands the tilde. */
export const absolute = (path: string): string => resolve(path.replace(/^~(?=$|[\\/])/, homedir()));

function configFolders(): string[] {
  const named = process.env.CLAUDE_CONFIG_DIR?.trim();
  if (named)
    return (existsSync(named) ? [named] : named.split(',')).flatMap((path) =>
      path.trim() ? absolute(path.trim()) : [],
    );
  return [join(homedir(), '.claude'), join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'claude')];
}

export function placesOf({ dir, demo, db, prices }: PlaceOptions): Places {
  const user = envPaths('ccsleuth', { suffix: '' });
  const named = demo ? [bundled('samples')] : dir?.map(absolute);
  // Other people's evidence never mixes into the user's own archive.
  const key = createHash('sha1')
    .update(JSON.stringify([named?.toSorted(), demo && VERSION]))
    .digest('hex')
    .slice(0, 12);
  const name = named ? `${demo ? 'demo' : 'dir'}-${key}.db` : 'archive.db';
  return {
    folders: named ?? configFolders(),
    own: !named,
    data: user.data,
    database: db === undefined ? join(user.data, name) : absolute(db),
    prices: prices === undefined ? ownPrices(user.config) : absolute(prices),
  };
}

/** Any other database is a copy, or someone else's. What is done to it must not touch the user's real history. */
export const isOwnArchive = ({ database }: Places): boolean => realPath(database) === realPath(placesOf({}).database);

/** A broken link, or a file in a folder that cannot be read, counts: passing over it would give the wrong dollars. */
function ownPrices(configFolder: string): string | undefined {
  if (!existsSync(configFolder)) return undefined;
  const path = join(configFolder, 'prices.json');
  try {
    lstatSync(path);
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
  }
  return path;
}

/** The files and folders that are searched for transcripts and backups. */
export function sourceRoots({ folders, own }: Places): string[] {
  const roots = own ? folders.flatMap((folder) => RECORD_PLACES.map((name) => join(folder, name))) : folders;
  return roots.filter((root) => existsSync(root));
}
