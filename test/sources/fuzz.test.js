import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LineSplitter } from '../../src/sources/files/lines.js';
import { archiveOf, tempDir } from '../support/cli.js';
import { jsonl, put } from '../support/session.js';
import { busySession } from '../support/stories.js';

const seed = 20_260_901;

function split(chunks) {
  const seen = [];
  const splitter = new LineSplitter({
    record: (...found) => seen.push(found),
    problem: (...found) => seen.push(found),
  });
  for (const chunk of chunks) splitter.write(chunk);
  splitter.end();
  return { seen, offset: splitter.offset, line: splitter.line };
}

test('the line splitter gives the same however its input is cut', () => {
  const piece = fc.oneof(
    fc.json().map((json) => Buffer.from(json)),
    fc.uint8Array().map((bytes) => Buffer.from(bytes)),
    fc.constantFrom('\n', '\n', '\r\n', '\0', '{"sessionId":"日本"}', '{"').map((text) => Buffer.from(text)),
  );
  const property = fc.property(fc.array(piece, { maxLength: 30 }), fc.array(fc.nat()), (pieces, cuts) => {
    const whole = Buffer.concat(pieces);
    const ends = [...cuts.map((cut) => cut % (whole.length + 1)), whole.length].sort((a, b) => a - b);
    expect(split(ends.map((end, index) => whole.subarray(ends[index - 1] ?? 0, end)))).toEqual(split([whole]));
  });
  fc.assert(property, { seed, numRuns: 1000 });
});

function* slotsOf(value) {
  for (const [key, inner] of Object.entries(value)) {
    yield [value, key];
    if (inner !== null && typeof inner === 'object') yield* slotsOf(inner);
  }
}

test('any value in any field leaves ingest and every report standing', () => {
  const junk = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom(-1, 1e300, 2 ** 53, '', '__proto__', '/', '[', '+275760-01-01', 'a\0b'),
  );
  const damages = fc.sample(fc.array(fc.tuple(fc.nat(), junk), { minLength: 12, maxLength: 25 }), {
    seed,
    numRuns: 300,
  });
  const dir = tempDir();
  for (const [index, damage] of damages.entries()) {
    const session = busySession(`fuzz ${index}`, { diffs: true });
    const records = structuredClone([...session.records, ...[...session.agents.values()].flat(), ...session.history]);
    const slots = records.flatMap((record) => [...slotsOf(record)]);
    for (const [at, value] of damage) {
      const [holder, key] = slots[(at * 7919) % slots.length];
      holder[key] = value;
    }
    put(`${dir}/${index}.jsonl`, jsonl(records));
  }
  const { text, values } = archiveOf(dir);
  expect(values('SELECT count(*) FROM sessions')[0]).toBeGreaterThanOrEqual(300);
  expect(values('SELECT count(*) FROM ingest_problems')[0]).toBeGreaterThan(100);
  const reports = [
    'edits',
    'rewinds',
    'rewinds last',
    'recover last',
    'checkpoints',
    'sessions',
    'session',
    'findings',
    'blame /',
    'inflation',
    'cost',
    'doctor',
  ];
  for (const report of reports) expect(() => text(...report.split(' '))).not.toThrow();
});
