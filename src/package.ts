import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** A file or folder that ships with the package. */
export const bundled = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));

export const VERSION: string = JSON.parse(readFileSync(bundled('package.json'), 'utf8')).version;
