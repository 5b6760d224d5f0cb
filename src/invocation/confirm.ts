import { createInterface } from 'node:readline';
import { printable } from '../output/cells.js';
import { warn } from './stderr.js';

/** Only "y" or "yes" agrees. The answer may be piped in, and no answer at all means no. */
export async function confirm(question: string, details: string[]): Promise<boolean> {
  for (const line of details) warn(line);
  process.stderr.write(`${printable(question)} [y/N] `);
  const lines = createInterface({ input: process.stdin });
  const { value: answer = '' } = await lines[Symbol.asyncIterator]().next();
  lines.close();
  // On a terminal, the user's own Enter has ended the line.
  if (!process.stdin.isTTY) warn('');
  return /^y(?:es)?$/i.test(answer.trim());
}
