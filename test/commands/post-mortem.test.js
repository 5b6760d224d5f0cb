import { describe, expect, test } from 'vitest';
import { workspace } from '../support/cli.js';
import { Session } from '../support/session.js';
import { TOKEN, typeInMidTurn } from './incident-records.js';

const MARKUP = '<img src=x onerror=alert(1)> [link](http://example.test)';
const KEY = `-----BEGIN PRIVATE KEY-----\n${'MIIEvQIBADANBgkqhkiG9w0BAQEFAASC\n'.repeat(3)}-----END PRIVATE KEY-----\n`;

const files = { 'price.js': 'price = 4\n', '.env': `GH_TOKEN=${TOKEN}\n`, 'key.pem': KEY };
const session = new Session('sale', { files, diffs: true });
session.prompt('An earlier matter');
session.bash('touch earlier.txt', { writes: { 'earlier.txt': 'x\n' } });
const target = session.prompt(`Start the sale ${MARKUP}`);
session.bash('sed -i s/4/0/ price.js', { writes: { 'price.js': 'price = 0\n' }, input: { description: MARKUP } });
typeInMidTurn(session, 'and remove the keys');
session.bash('rm .env key.pem', { writes: { '.env': null, 'key.pem': null } });
session.bash('npm test');
session.bash('git commit -m Sale');
session.reply();
session.rewind(target).prompt('Never mind');
session.reply();
const { text, attempt } = workspace(session);

describe.each(['rewinds', 'session'])('the post-mortem of %s', (command) => {
  const [html, markdown] = ['html', 'md'].map((format) => text(command, 'last', '--format', format));

  test.each([
    ['the verdict', 'Unsafe: this rewind left changes in'],
    ['a message typed in mid-turn', 'and remove the keys'],
    ['a command', 'sed -i s/4/0/ price.js'],
    ['its diff', '+price = 0'],
    ['an assumption', 'wrote nothing'],
    ['a commit', 'which no restore takes back'],
    ['how to recover', 'ccsleuth recover'],
  ])('has %s in both formats', (_, words) => {
    expect(html).toContain(words);
    expect(markdown).toContain(words);
  });

  test('has the same headings in both formats', () => {
    const headings = [...html.matchAll(/<h2>(.*?)<\/h2>/g)].map(([, heading]) => heading);
    expect(headings.indexOf('Timeline')).toBe(headings.indexOf('Each change') + 1);
    expect([...markdown.matchAll(/^## (.*)/gm)].map(([, heading]) => heading)).toEqual(headings);
  });

  test('masks secrets in diffs, and keeps markup as text', () => {
    expect(html + markdown).not.toMatch(/a1B2c3|MIIEvQ/);
    expect(html).not.toMatch(/<(?:img|script|a)\b/);
    expect(markdown).not.toMatch(/(?<!\\)(?:<img|\[link)/);
  });

  test('exits with 3 under --check', () => {
    expect(attempt(command, 'last', '--format', 'html', '--check').status).toBe(3);
  });
});

test("a rewind's post-mortem leaves out the turns that it did not undo", () => {
  expect(text('rewinds', 'last', '--format', 'md')).not.toContain('earlier.txt');
  expect(text('session', 'last', '--format', 'md')).toContain('earlier.txt');
});

test('after a safe rewind, it offers nothing to recover', () => {
  const safe = new Session('safe', { files });
  const prompt = safe.prompt();
  safe.edit('price.js', '4', '0');
  safe.rewind(prompt).prompt();
  safe.reply();
  const markdown = workspace(safe).text('rewinds', 'last', '--format', 'md');
  expect(markdown).toContain('No file is known to need it.');
  expect(markdown).not.toContain('ccsleuth recover');
});
