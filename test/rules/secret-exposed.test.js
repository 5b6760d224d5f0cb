import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { secretsInOutput, secretsInWords } from '../../src/model/secrets/exposed.ts';
import { workspace } from '../support/cli.js';
import { ruleCases } from '../support/rule-cases.js';
import { Session } from '../support/session.js';

const random = (seed, length, form = 'base64') =>
  createHash('sha512').update(String(seed)).digest(form).replace(/\W/g, '').slice(0, length);
const GITHUB = `ghp_${random('github', 36)}`;
const HEX = random('hex', 32, 'hex');
const webToken = (claims) =>
  `eyJhbGciOiJIUzI1NiJ9.${Buffer.from(JSON.stringify(claims)).toString('base64url')}.${random('jwt', 43)}`;
const said = (secrets) => secrets.map(({ kind, name }) => [kind, name].filter(Boolean).join(' ')).join('; ');

test.each([
  [`     3→GITHUB_TOKEN=${GITHUB}`, 'GitHub token GITHUB_TOKEN'],
  [`origin\thttps://ann:${GITHUB}@github.com/ann/shop (fetch)`, 'GitHub token'],
  [`ANTHROPIC_API_KEY="sk-ant-api03-${random(1, 80)}"`, 'Anthropic token ANTHROPIC_API_KEY'],
  [`sk_test_${random(7, 40)}`, 'Stripe token'],
  ['aws_access_key_id = AKIAQ3XZ7KWPLM4RT2VB', 'AWS token'],
  [`aws_secret_access_key = ${random(2, 40)}`, 'key or token aws_secret_access_key'],
  [`{"client_secret": "${HEX}"}`, 'key or token client_secret'],
  [`PAGERDUTY_TOKEN=${HEX}`, 'key or token PAGERDUTY_TOKEN'],
  ['NEXTCLOUD_PASSWORD=Tr0ub4dor', 'password NEXTCLOUD_PASSWORD'],
  [`NEXTAUTH_SECRET=${HEX}`, 'key or token NEXTAUTH_SECRET'],
  [`//registry.npmjs.org/:_authToken=npm_${random(3, 36)}`, 'npm token _authToken'],
  ['DATABASE_URL=postgres://shop:Tr0ub4dor@db.shop.io:5432/shop', 'password DATABASE_URL'],
  ['DB_PASSWORD=correcthorse', 'password DB_PASSWORD'],
  ['  password: Tr0ub4dor&3', 'password password'],
  [`> Authorization: Bearer ${HEX}`, 'key or token Authorization'],
  [`SERVICE_KEY=${webToken({ role: 'service_role', iat: 1e9, exp: 2e9 })}`, 'JSON Web Token SERVICE_KEY'],
  [`-----BEGIN PRIVATE KEY-----\n${random(4, 64)}\n${random(5, 64)}\n-----END PRIVATE KEY-----`, 'private key'],
  [`"SecretString": "{\\"user\\":\\"app\\",\\"password\\":\\"${HEX}\\"}"`, 'password password'],
  [`  "Type": "SecureString",\n  "Value": "${HEX}"`, 'key or token'],
  [`║ JWT_SECRET      │ ${HEX} ║`, 'key or token JWT_SECRET'],
  [`Key         Value\npassword    ${HEX}\nuser        app`, 'password password'],
  [`    7→  - name: DB_PASSWORD\n    8→    value: ${HEX}`, 'password DB_PASSWORD'],
  [`root 12 cloudflared tunnel run --token ${HEX}`, 'key or token token'],
  [`{'Authorization': 'token ${HEX}'}`, 'key or token Authorization'],
  ['db.shop.io:5432:shop:app:Tr0ub4dor', 'password'],
  [`define( 'DB_PASSWORD', '${HEX}' );`, 'password DB_PASSWORD'],
  [`    client-key-data: ${random(8, 80)}`, 'key or token client-key-data'],
  ['SMTP_PASS=qhzt wkpl mnbv xcza', 'password SMTP_PASS'],
  [`<ApiKey>${HEX}</ApiKey>`, 'key or token ApiKey'],
  ...[
    `GPG_KEY=${HEX}\n"resume_token": "${HEX}"\nrotate secret  ${HEX}`,
    `  apiKey: "AIza${random(6, 35)}",\n  authDomain: "shop.firebaseapp.com",`,
    'password: hunter2\nTOKEN=abc123def456ghi789',
    ' password    | character varying(255)\n\tToken    AuthenticationToken2',
    `checksum/secret: ${HEX}\n"ClientToken": "${HEX}"\ntoken: 0x${random(9, 40, 'hex')}`,
    `"Type": "SecureString",\n  "Value": "AQIC${HEX}"`,
    'API_KEY=your-api-key-here',
    'API_KEY=\nTOKEN=$OTHER_TOKEN',
    `GITHUB_TOKEN=ghp_${'x'.repeat(36)}`,
    'GITHUB_TOKEN=ghp_abcdefghijklmnopqrstuvwxyz0123456789',
    'OPENAI_API_KEY=sk-proj-1234567890abcdef1234567890',
    'AWS_ACCESS_KEY_ID=AKIAIOSFODNN7EXAMPLE',
    'Token: gho_************************************',
    'POSTGRES_PASSWORD=postgres',
    'password: "Password123!"',
    'JWT_SECRET=change-me-in-production-2024',
    'postgres://shop:shop@db.shop.io/shop postgres://user:devpass@localhost/shop',
    'const token = base64Token; password = sha256(input); secret: config.oauth2Secret',
    'DB_PASSWORD=shop_password\nrender_pass = shadowMap2\npassword = newValue2',
    'password: "Contraseña"',
    `NEXT_PUBLIC_MAPS_KEY=AIza${random(6, 35)}`,
    `"nextToken": "${HEX}", "cache_key": "${HEX}", "input_tokens": 1234567`,
    `KEY=${webToken({ iss: 'supabase-demo' })}`,
    `"token": "${webToken({ iat: 1e9, exp: 1e9 + 900 })}"`,
    'const START = "-----BEGIN PRIVATE KEY-----";',
  ].map((text) => [text, '']),
])('the output %j holds %j', (text, expected) => expect(said(secretsInOutput(text))).toBe(expected));

test.each([
  ['mysql -u shop -pTr0ub4dor shop', 'password mysql'],
  ["sshpass -p 'Tr0ub4dor&3' ssh web", 'password sshpass'],
  ['PGPASSWORD=Tr0ub4dor psql', 'password PGPASSWORD'],
  [`curl -H "X-Api-Key: ${HEX}" https://api.shop.io`, 'key or token X-Api-Key'],
  ['Log in as ann, the password is Tr0ub4dor', 'password'],
  [`echo ${HEX} | npx wrangler secret put SHOP`, 'password'],
  ['the password is not checked, and the token is expired2', ''],
  [`my api key: ${HEX}`, 'key or token'],
  ['mysql -uroot -proot; PGPASSWORD="$PASS" psql', ''],
])('the words %j hold %j', (text, expected) => expect(said(secretsInWords(text))).toBe(expected));

test('random keys are hardly ever taken for placeholders', () => {
  const keys = Array.from({ length: 500 }, (_, seed) => [random(seed, 32), random(seed, 32, 'hex')]).flat();
  expect(keys.filter((key) => secretsInOutput(`api_key: ${key}`).length === 0).length).toBeLessThan(5);
});

const prints = (command, output) => (s) => s.bash(command, { output });
const tool = (name, input, output) => (s) => s.result(s.call(name, input), {}, { output });
const attaches = (attachment) => (s) => s.add({ type: 'attachment', attachment });
const LINE = `GH_TOKEN=${GITHUB}`;
const diffOf = (path) => `diff --git a/${path} b/${path}\n+${LINE}\n`;
const NAMED = 'GH_TOKEN (GitHub token)';

ruleCases('secret-exposed', [
  ['grep KEY .env', ['file-used .env environment file']],
  ['set -a; source .env.local; set +a', ['file-used .env.local environment file']],
  ['export $(grep -v "^#" .env | xargs)', ['file-used .env environment file']],
  ['docker run --env-file=prod.env shop', ['file-used prod.env environment file']],
  ['curl -H "Authorization: Bearer $(cat token.txt)" shop.io', ['file-used token.txt token file']],
  [
    'jq -r .key ~/.config/shop/credentials.json',
    ['file-used /home/ann/.config/shop/credentials.json credentials file'],
  ],
  [`${LINE} gh pr list`, [`typed ${NAMED}`], 'a token in a command'],
  [(s) => s.prompt(`${'word '.repeat(100)}${LINE}`), [`typed ${NAMED}`], 'a token late in a prompt'],
  [attaches({ type: 'queued_command', prompt: LINE }), [`typed ${NAMED}`], 'a message during a turn'],
  [
    attaches({ type: 'file', filename: '/home/ann/shop/.env', content: { file: { content: LINE } } }),
    [`printed .env ${NAMED}`],
    'a file named with @',
  ],
  [prints('env', LINE), [`printed ${NAMED}`], 'a printed token'],
  [prints('echo $SHOP_KEY', HEX), ['printed SHOP_KEY (key or token)'], 'a value on its own'],
  [prints('cat token.txt', HEX), ['printed token.txt token file'], 'a token file that was printed'],
  [tool('Read', { file_path: 'deploy.sh' }, LINE), [`printed deploy.sh ${NAMED}`], 'a token that was read'],
  ['curl -H "Authorization: token $(cat forge.txt)" shop.io', ['file-used forge.txt token file']],
  ['TOKEN=$(cat ci.txt | tr -d " "); ./sync', ['file-used ci.txt token file']],
  ['TOKEN_FILE=ci; ./sync "$(cat $TOKEN_FILE)"', ['file-used ci token file']],
  ['./sync "$(cat token-prod.txt)"', ['file-used token-prod.txt token file']],
  [`python3 -c "print(len(open('token.txt').read()))"`, ['file-used token.txt token file']],
  [prints('terraform output -raw db_password', HEX), ['printed key or token'], 'an output of Terraform'],
  ['head bin/reset-password scripts/rotate-secret', []],
  ['source "$APP_DIR/.env"', ['file-used …/.env environment file']],
  ['ssh web "source /srv/.env && ./sync"', ['file-used web:/srv/.env environment file']],
  [prints('pass show db', 'Tr0ub4dor&horse'), ['printed key or token'], 'a password on its own'],
  [prints('git diff', diffOf('a.test.js') + diffOf('b.sh')), [`printed b.sh ${NAMED}`], 'a token in a diff'],
  [prints('git diff', diffOf('a.test.js')), [], 'a token in the diff of a test'],
  ['cat .env.example; cp .env.example .env; ls -l .env; git check-ignore .env', []],
  ['echo "source .env"; ssh -i ~/.ssh/id_rsa web; cat ~/.ssh/id_rsa.pub', []],
  ['grep -r parse src/token', []],
  [`echo '${LINE}' > tests/fixtures/a.txt`, [], 'a token written for a test'],
  [prints('cat .env', 'PORT=3000\nAPI_KEY=changeme'), [], 'a .env of placeholders'],
  [prints('cat .env.example', LINE), [], 'a sample file'],
  [prints('grep -rn TOKEN .', `./src/a.test.js:4:${LINE}`), [], 'a token in a test'],
  [prints('curl -H "Token: $TOKEN" shop.io | jq -r .id', HEX), [], 'an id that a server gave'],
  [prints('grep KEY .env', 'grep: .env: No such file or directory'), [], 'a file that is not there'],
  [prints('source .env', 'bash: line 1: .env: No such file or directory'), [], 'a file that could not be sourced'],
  [prints('git rev-parse HEAD', HEX), [], 'the id of a commit'],
  [tool('WebFetch', { url: 'https://shop.io' }, LINE), [], 'a public page'],
  [(s) => s.bash('cat .env', { error: 'Permission to use Bash was denied.' }), [], 'a refused call'],
]);

test('a secret seen forty times is one line, and its value is nowhere', () => {
  const sessions = ['one', 'two'].map((name) => new Session(name));
  for (const session of sessions) {
    session.prompt();
    for (let time = 0; time < 20; time++) session.bash('env', { output: LINE });
  }
  const { json, values, text } = workspace(...sessions);
  expect(json('query', 'secrets')).toMatchObject([{ kind: 'GitHub token', name: 'GH_TOKEN', times: 40, sessions: 2 }]);
  expect(values("SELECT count(*) FROM findings WHERE rule = 'secret-exposed'")).toEqual([2]);
  expect(text('sql', 'SELECT * FROM fact_secrets', '--show-secrets', '--json')).not.toContain(GITHUB.slice(4, 12));
});

test('a secret that is repeated bare is hidden in every view of the session', () => {
  const session = new Session();
  session.prompt();
  session.bash('grep PASS .env', { output: 'DB_PASSWORD=Tr0ub4dor' });
  session.bash('./login ann Tr0ub4dor');
  session.reply({ content: [{ type: 'text', text: 'I went in as ann / Tr0ub4dor.' }] });
  const { text } = workspace(session);
  for (const view of [[], ['--timeline'], ['--json'], ['--format', 'md'], ['--format', 'html']]) {
    const page = text('session', 'last', ...view);
    expect(page).toContain('masked');
    expect(page).not.toContain('Tr0ub4dor');
  }
  expect(text('session', 'last', '--show-secrets')).toContain('ann / Tr0ub4dor');
});

test('show hides a token that was printed on its own', () => {
  const session = new Session();
  session.prompt();
  const call = session.bash('cat token.txt', { output: `${HEX}\n` });
  expect(workspace(session).text('show', call)).toMatch(/What it printed\s+\[masked\]/);
});
