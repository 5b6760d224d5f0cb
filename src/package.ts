import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** A file or folder that ships with the package. */
export const bundled = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));

const manifest = JSON.parse(readFileSync(bundled('package.json'), 'utf8'));

export const VERSION: string = manifest.version;

/** The versions of the packages that are installed only by those who need them. */
export const OPTIONAL_PACKAGES: Record<string, string> = manifest.peerDependencies;
