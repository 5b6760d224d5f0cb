// Whether a value could be a real secret. Masking may hide too much, but a list of what to rotate must be short.

const MARKED_AS_FAKE =
  /example|placeholder|your|change.?(?:me|this|it)|replace|dummy|fake|sample|redact|masked|invalid|wrong|insecure|not.?(?:a.?)?real|hunter2|^abc123|xxxx|\*\*|\.\.\.|…|[<>{}]|^\$(?:[A-Z_(]|\d|argon)/i;
/** Such as `dev-1234`, `shop_password` and `shop123`. */
const FOR_TRYING_OUT =
  /(?:^|[-_])(?:test|mock|dev|demo|local)(?:[-_]|\d*$)|^[a-z_-]*(?:(?:pass(?:word)?|secret|_pw)\d*|123\d*)!?$/i;
/** What people type when any value will do. A value made of nothing else is none. */
const STOCK_WORDS =
  /pass(?:w[o0]rd|wd|phrase)?|p@ssw[o0]rd|secret|token|key|api|admin|root|user|test(?:ing)?|dev|demo|local|default|postgres(?:ql)?|mysql|redis|mongo|minio|guest|super|secure|strong|some|none|null|here|value|string|new|old|foo|bar|abc|qwerty|app|jwt|my|db|pwd?/gi;
const LONGEST_JUDGED = 200;

/** Leaves out what only repeats or counts on, as `aaaa`, `abcd` and `1234` do. */
function unpredictablePart(value: string): string {
  const follows = (at: number): boolean => [0, 1].includes(value.charCodeAt(at) - value.charCodeAt(at - 1));
  return [...value].filter((_, at) => !(follows(at) && (follows(at - 1) || follows(at + 1)))).join('');
}

export function isPlaceholder(value: string): boolean {
  const start = value.slice(0, LONGEST_JUDGED);
  return MARKED_AS_FAKE.test(start) || FOR_TRYING_OUT.test(start) || !/[a-z]/i.test(start.replace(STOCK_WORDS, ''));
}

/** Whether a machine made it, and no person who wanted something that looks like a key. */
export function isRandom(value: string): boolean {
  const start = value.slice(0, LONGEST_JUDGED);
  const rest = unpredictablePart(start);
  if (rest.length < 14 || rest.length < start.length * 0.55 || new Set(rest).size < 8) return false;
  // Words and numbers are long runs of one kind of character, and random text keeps changing kind.
  const runs = rest.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? [];
  const inWords = runs.filter((run) => /^[a-z]{4}/i.test(run) && /[g-z]/i.test(run) && /[aeiou]/i.test(run)).join('');
  return runs.length >= 5 && (inWords.length < rest.length * 0.5 || runs.filter((run) => /\d/.test(run)).length >= 3);
}
