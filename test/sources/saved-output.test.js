import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempDir } from '../support/cli.js';
import { ownHistory } from '../support/own-history.js';
import { put, Session } from '../support/session.js';

const LOG = `${Array.from({ length: 4000 }, (_, index) => `order ${index}\n`).join('')}the last was an aardvark\n`;

/** A session that printed a long file and then removed it. The recorded path is another machine's. */
function printedAndRemoved({ saved = LOG, inSubagent = false } = {}) {
  const session = new Session('one');
  const path = `C:\\Users\\ann\\.claude\\projects\\shop\\${session.id}\\tool-results\\b1.txt`;
  const output = `<persisted-output>\nOutput too large (43KB). Full output saved to: ${path}\n\nPreview (first 2KB):\n${LOG.slice(0, 2000)}\n...\n</persisted-output>`;
  const result = { stdout: LOG.slice(0, 30_000), persistedOutputPath: path, persistedOutputSize: LOG.length };
  let call;
  const print = () => {
    call = session.bash('cat orders.log', { result, output });
  };
  session.prompt();
  if (inSubagent) {
    const records = session.agents.get(session.subagent('Look', print));
    for (const record of records) delete record.toolUseResult;
  } else print();
  session.bash('rm orders.log');
  const own = ownHistory(session);
  const file = put(join(own.files[0].replace('.jsonl', ''), 'tool-results', 'b1.txt'), saved);
  const recovered = () => own.attempt('recover', '--file', 'orders.log', '--inexact').stdout;
  return { ...own, call, file, recovered };
}

test.each([false, true])('a saved output is a record, and outlives the cleanup (subagent: %s)', (inSubagent) => {
  const own = printedAndRemoved({ inSubagent });
  own.text('ingest');
  own.cleanUp();
  expect(own.recovered()).toContain('+the last was an aardvark\n');
  expect(own.json('show', own.call).output).toBe(LOG);
  expect(own.json('search', 'aardvark', '--transcripts').rows.map((row) => row.call_id)).toEqual([own.call]);
});

test.each([
  ['cut short', LOG.slice(0, 35_000)],
  ['changed', LOG.replace('order 1\n', 'order X\n')],
])('a saved output that was %s gives no file', (_, saved) => {
  expect(printedAndRemoved({ saved }).recovered()).not.toContain('+order 2\n');
});

test('a link in the place of a saved output is not followed', () => {
  const own = printedAndRemoved();
  rmSync(own.file);
  symlinkSync(put(join(tempDir(), 'private'), LOG), own.file);
  expect(own.json('search', 'aardvark', '--transcripts').rows).toEqual([]);
});
