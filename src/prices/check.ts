// What a price file may hold.
import type { GenericSchema, ObjectEntries } from 'valibot';

/** The first thing that is wrong with the file's content, with the keys that lead to it. */
export function problemIn(content: unknown): string | undefined {
  // Only someone with a price file of their own pays for loading this.
  const v = require('valibot') as typeof import('valibot');

  const mustBe = (wanted: string) => (issue: { input: unknown }) =>
    `must be ${wanted}, not ${JSON.stringify(issue.input)}`;
  const notAmount = mustBe('a number, zero or more');
  const amount = v.pipe(v.number(notAmount), v.finite(notAmount), v.minValue(0, notAmount));
  const notDay = mustBe('a day such as 2026-09-01');
  const day = v.pipe(v.string(notDay), v.check(isDay, notDay));
  // Valibot takes a list for an object.
  const object = (schema: GenericSchema) => v.pipe(v.custom<unknown>(isObject, mustBe('an object')), schema);
  const fields = (entries: ObjectEntries) =>
    object(
      v.strictObject(entries, ({ expected }) =>
        expected === 'never' ? `is not one of ${Object.keys(entries).join(', ')}` : 'is missing',
      ),
    );

  const rate = v.optional(amount);
  const cacheWrites = { cache_write_5m: rate, cache_write_1h: rate };
  const terms = {
    input: rate,
    output: rate,
    cache_read: rate,
    ...cacheWrites,
    long_context: v.optional(
      fields({ above: amount, input: amount, output: amount, cache_read: amount, ...cacheWrites }),
    ),
    fast: rate,
    us_only: rate,
    regional: rate,
  };
  const model = fields({ ...terms, before: v.optional(object(v.record(day, fields(terms)))) });
  const file = fields({
    date: v.optional(day),
    web_search: rate,
    batch: rate,
    aliases: v.optional(object(v.record(v.string(), v.string(mustBe('a model id'))))),
    models: v.optional(object(v.record(v.string(), model))),
  });

  const [issue] = v.safeParse(file, content).issues ?? [];
  return issue && `${issue.path?.map(({ key }) => key).join(' > ') ?? 'the file'} ${issue.message}`;
}

const isDay = (text: string) => new Date(text).toJSON()?.slice(0, 10) === text;
const isObject = (value: unknown) => typeof value === 'object' && value !== null && !Array.isArray(value);
