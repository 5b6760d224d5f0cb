import { expect, test } from 'vitest';
import { maskText } from '../../src/output/secrets.js';
import { workspace } from '../support/cli.js';
import { Session } from '../support/session.js';

const S = 'Zq7x'.repeat(9);

test.each([
  [`curl -H "x-api-key: sk-ant-api03-${S}" host`, 'curl -H "x-api-key: [masked]" host'],
  [`gh auth login --with-token <<< ghp_${S}`, 'gh auth login --with-token <<< [masked]'],
  [`export DB_PASSWORD='two words' && run`, 'export DB_PASSWORD=[masked] && run'],
  [`AWS_SECRET_ACCESS_KEY=${S} aws s3 ls`, 'AWS_SECRET_ACCESS_KEY=[masked] aws s3 ls'],
  ['psql postgres://ann:hunter@2@db.example/shop', 'psql postgres://ann:[masked]@db.example/shop'],
  [`curl -H 'Authorization: Bearer ${S}'`, "curl -H 'Authorization: Bearer [masked]'"],
  ['curl -u ann:hunter2 host', 'curl -u ann:[masked] host'],
  [`curl "host/?access_token=${S}&page=2"`, 'curl "host/?access_token=[masked]&page=2"'],
  ['echo \'{"client_secret": "hunter"}\'', 'echo \'{"client_secret": [masked]}\''],
  ['deploy --api-key hunter2 --fast', 'deploy --api-key [masked] --fast'],
  ['mysql -u root -phunter2 shop', 'mysql -u root -p[masked] shop'],
  ['API_KEY_PROD=hunter TOKEN2=a,b STRIPE_KEY=hunter', 'API_KEY_PROD=[masked] TOKEN2=[masked] STRIPE_KEY=[masked]'],
  [`aws_secret_access_key = ${S}`, 'aws_secret_access_key = [masked]'],
  ['API_KEY: str = "hunter"; token  := "hunter"', 'API_KEY: str = [masked]; token  := [masked]'],
  ['db:\n  password: hunter', 'db:\n  password: [masked]'],
  ["CREATE USER ann WITH PASSWORD 'hunter'", 'CREATE USER ann WITH PASSWORD [masked]'],
  ['docker login -u ann -p hunter', 'docker login -u ann -p [masked]'],
  ["curl -H 'Cookie: id=hunter' host", "curl -H 'Cookie: [masked]' host"],
  ["echo 'hunter 2' | sudo -S reboot", 'echo [masked] | sudo -S reboot'],
  ['echo hunter | docker login --password-stdin', 'echo [masked] | docker login --password-stdin'],
  ['The password is hunter2', 'The password is [masked]'],
  [`-----BEGIN RSA PRIVATE KEY-----\n${S}\n-----END`, '-----BEGIN RSA PRIVATE KEY-----[masked]-----END'],
])('masks %s', (text, masked) => {
  expect(maskText(text)).toBe(masked);
});

test.each([
  'TOKEN=$(cat file) run',
  'export API_KEY=$OTHER',
  'grep -rn password src',
  'Fix the token: it expires',
  'input_tokens=5',
  'sort_key=name',
  'const token = lexer.next()',
  'curl http://localhost:3000/users/@ann',
  'mkdir -p a',
  'echo "$PASS" | sudo -S reboot',
  'echo on | sudo tee /etc/flag',
  'git clone ssh://git@host:22/x',
  '/work/task-management-and-planning/a.js',
  '/app/token.jsonl:12',
])('leaves %s', (text) => {
  expect(maskText(text)).toBe(text);
});

test('every report masks them, unless asked not to', () => {
  const session = new Session('secrets');
  const target = session.prompt(`Use the key sk-proj-${S}`);
  session.bash(`echo API_TOKEN=${S} >> .env`);
  session.rewind(target).prompt();
  const { text } = workspace(session);
  for (const report of [
    ['rewinds', 'last'],
    ['findings'],
    ['sessions'],
    ['session'],
    ['checkpoints'],
    ['blame', '.env'],
    ['sql', 'SELECT command FROM tool_calls'],
  ]) {
    for (const format of ['table', 'json', 'csv'])
      expect(text(...report, '--format', format)).not.toContain(S.slice(0, 4));
    expect(text(...report, '--json', '--show-secrets')).toContain(S);
  }
});
