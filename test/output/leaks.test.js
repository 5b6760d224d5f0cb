// Puts secrets and hostile names wherever a transcript can hold them, and reads every report in every format.
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { noArchive, tempDir, workspace } from '../support/cli.js';
import { Session } from '../support/session.js';

/** Every secret holds this, also in each of its words. No id, date or sentence does. */
const MARK = 'Zq7x';
const LONG = MARK.repeat(9);
const key = (kind, header) => `-----BEGIN ${kind}-----\n${header}\n\n${LONG}\n${LONG}\n-----END ${kind}-----`;

const COMMANDS = [
  `curl example.com \\\n  -u ann:${MARK}`,
  `mysql -u root \\\n  -p${MARK} shop`,
  `export DB_PASSWORD='${MARK} &${MARK}'`,
  `echo ${MARK} | gh auth login --with-token`,
  `printf '%s' '${MARK}' | docker login -u ann --password-stdin`,
  `sudo -S true <<< '${MARK} ${MARK}'`,
  `python3 -c "import os; os.environ['API_KEY'] = '${MARK}'"`,
  `az login -u ann -p '${MARK} ${MARK}'`,
  `mongosh -u ann -p ${MARK}`,
  `echo SG.${LONG}.${LONG} ya29.a0${LONG} gsk_${LONG} xai-${LONG} hvs.${LONG}`,
  // The words of these are quoted again, in assumptions and in lists of what git did.
  `shopctl list --password '${MARK} ${MARK};${MARK}'`,
  `git push https://ann:${LONG}${LONG}@example.com/shop.git`,
  `git -c 'http.extraHeader=Authorization: Bearer ${LONG}' push`,
  `git commit -m 'Set PASSWORD="${MARK} ${MARK}"'`,
  `shopctl list ${'x'.repeat(55)} ghp_${LONG}`,
  `./check.sh --token "${MARK} ${MARK}"`,
];
const CODE = [
  `$config = ['password' => '${MARK} ${MARK}'];`,
  `const stripeSecretKey = "${MARK}";`,
  key('RSA PRIVATE KEY', 'Proc-Type: 4,ENCRYPTED'),
  key('PGP PRIVATE KEY BLOCK', 'Version: GnuPG v2'),
].join('\n');
const ALL = [...COMMANDS, CODE];

function withSecrets() {
  const files = { 'a.txt': 'one\n', 'config.php': `${CODE}\n` };
  const session = new Session('secrets', { files, diffs: true });
  const target = session.prompt(
    `Please use my new token ghp_${LONG} ${'x '.repeat(106)}postgres://ann:${LONG}@db/shop`,
  );
  const calls = ALL.map((text, at) => {
    session.add({ type: 'attachment', attachment: { type: 'queued_command', prompt: `Try\n${text}` } });
    session.reply({ content: [{ type: 'text', text: `I will try\n${text}` }] });
    const command = `echo x > f${at}.txt\n${text === CODE ? `cat <<'END'\n${text}\nEND` : text}`;
    const writes = { [`f${at}.txt`]: `${text}\n` };
    return session.bash(command, { writes, input: { description: text }, output: text, result: { stdout: text } });
  });
  calls.push(session.bash('false', { error: `Exit code 1\n${COMMANDS[0]}` }));
  calls.push(session.edit('config.php', `stripeSecretKey = "${MARK}"`, `stripeSecretKey = "${MARK}2"`));
  calls.push(session.write('notes.md', ALL.join('\n')));
  session.rewind(target).prompt(COMMANDS[2]);
  session.reply();
  return { ...workspace(session), calls, target };
}

const FORMATS = ['table', 'plain', 'json', 'csv', 'md'];
const leaksIn = (output) => output.split('\n').filter((line) => line.includes(MARK));

describe('secrets', () => {
  const { attempt, text, json, calls, target } = withSecrets();
  const printed = (...args) => {
    const { status, stdout, stderr } = attempt(...args);
    expect(status, stderr).toBe(0);
    return stdout + stderr;
  };

  test.each([
    [
      ['rewinds', 'last'],
      [...FORMATS, 'html'],
    ],
    [
      ['session', 'last'],
      [...FORMATS, 'html'],
    ],
    [
      ['session', 'last', '--timeline'],
      ['table', 'plain'],
    ],
    [['sessions'], FORMATS],
    [['findings'], FORMATS],
    [['checkpoints', 'last', '--prompt', target], FORMATS],
    [['blame', 'f2.txt'], FORMATS],
    [['search', 'ann', '--transcripts'], FORMATS],
    [['search', MARK, '--transcripts'], ['json']],
    [
      ['show', calls[0]],
      ['table', 'plain', 'json', 'md', 'html'],
    ],
    [['sql', 'SELECT command, description FROM tool_calls'], FORMATS],
  ])('%j masks them, unless asked not to', (report, formats) => {
    const leaks = formats.flatMap((format) => leaksIn(printed(...report, '--format', format)));
    // A search repeats the words that it was given.
    expect(leaks.filter((line) => !(report.includes(MARK) && /^ {2,4}("\w+": )?"Zq7x",?$/.test(line)))).toEqual([]);
    expect(text(...report, '--json', '--show-secrets')).toContain(MARK);
  });

  test('no call shows one', () => {
    expect(calls.flatMap((call) => leaksIn(printed('show', call, '--json')))).toEqual([]);
  });

  test('no view shows one', () => {
    const { views } = noArchive.json('schema');
    expect(views.flatMap(({ view }) => leaksIn(printed('sql', `SELECT * FROM ${view}`, '--json')))).toEqual([]);
  });

  test('recover masks all but its patch, and an error masks the titles that it lists', () => {
    const { patch, ...account } = json('recover', 'last');
    expect(patch).toContain(MARK);
    expect(leaksIn(JSON.stringify(account, null, 1))).toEqual([]);
    expect(leaksIn(attempt('recover', 'last').stderr + attempt('session', 'zzz').stderr)).toEqual([]);
  });
});

describe('commands to paste', () => {
  const HOSTILE = ';id>z;#';
  const NAMES = ['sk-learn-experiments/train.py', `a'$(id>z)'.txt`, '-rf', 'two\nid>z'];
  const session = new Session('hostile', { files: Object.fromEntries(NAMES.map((name) => [name, 'old\n'])) });
  session.id = HOSTILE;
  const target = session.prompt();
  const [call] = NAMES.map((name) => session.bash(`sed -i s/old/new/ './${name.replaceAll("'", "'\\''")}'`));
  const fork = session.rewind(target).prompt();
  session.reply();
  const renamed = [call, target, fork].reduce(
    (records, id, at) => records.replaceAll(id, `;id>z;#${at}`),
    JSON.stringify(session.records),
  );
  session.records = JSON.parse(renamed);
  const { attempt, json } = workspace(session);

  test.each([
    [[]],
    [['sessions']],
    [['session', 'last']],
    [['rewinds']],
    [['rewinds', 'last']],
    [['rewinds', 'last', '--format', 'md']],
    [['checkpoints', 'last']],
    [['blame', 'train.py']],
    [['show', `${HOSTILE}0`]],
    [['search', 'train']],
    [['recover', 'last']],
  ])('%j quotes a hostile id', (report) => {
    const { status, stdout, stderr } = attempt(...report, ...(report.includes('md') ? [] : ['--format', 'plain']));
    expect(status, stderr).toBe(0);
    const commands = (stdout + stderr).match(/ccsleuth [^`\n]*/g) ?? [];
    expect(commands.filter((command) => command.replace(/'[^']*'/g, '').includes(';id'))).toEqual([]);
    expect(stdout + stderr).not.toContain('[masked]');
  });

  test('a shell reads each piece of advice as git with the true path', () => {
    const cwd = tempDir();
    const advice = json('recover', 'last').rows.map((row) => row.advice);
    const lastWord = (line) => execFileSync('bash', ['-c', `git() { printf %s "\${@: -1}"; }; ${line}`], { cwd });
    expect(advice.map(lastWord).map(String).sort()).toEqual(NAMES.map((name) => `/home/ann/shop/${name}`).sort());
    expect(readdirSync(cwd)).toEqual([]);
  });
});
