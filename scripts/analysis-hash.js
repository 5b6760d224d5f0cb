// A hash of all the code that decides what is derived. The build puts it in the program, and an archive that was
// derived under another hash is derived again, so nobody has to remember to raise a version number.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const FOLDERS = [
  'analysis',
  'archive',
  'effects',
  'evidence',
  'history',
  'investigation',
  'model',
  'prices',
  'rewinds',
  'session',
  'sources',
];

export function analysisHash(root = '.') {
  const hash = createHash('sha256');
  // The parsers are libraries, so their versions count too.
  hash.update(readFileSync(join(root, 'package-lock.json')));
  for (const folder of FOLDERS) {
    const path = join(root, 'src', folder);
    const files = readdirSync(path, { recursive: true }).filter((file) => file.endsWith('.ts'));
    for (const file of files.sort()) hash.update(readFileSync(join(path, file)));
  }
  return hash.digest('hex').slice(0, 16);
}
