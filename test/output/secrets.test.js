import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import { describe, expect, test } from 'vitest';
import { mask, maskText } from '../../src/output/secrets.js';
import { workspace } from '../support/cli.js';
import { Session } from '../support/session.js';

const S = 'Zq7x'.repeat(9);
const random = (length) => 'Zq7x'.repeat(length).slice(0, length);
const hex = (length) => '9f3c'.repeat(length).slice(0, length);
const armour = (edge, kind = 'RSA PRIVATE KEY') => `-----${edge} ${kind}-----`;

/** In each case, what lies between « and » is masked, and nothing else. */
const MASKED = {
  tokens: [
    `curl -H "x-api-key: «sk-ant-api03-${S}»" host`,
    `see «SG.${S}.${S}», «ya29.a0${S}», «gsk_${S}», «xai-${S}» and «hvs.${S}».`,
    `printf 'a\\n«ghp_${S}»'`,
    `«eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.${S}» expired`,
    `«sk-${hex(32)}» and «AKIA${'Q7'.repeat(8)}»`,
    'assumed: `deploy list «ghp_Zq7xZq»…` wrote nothing',
  ],
  'private keys': [
    `${armour('BEGIN')}«\n${S}\n»${armour('END')}`,
    `${armour('BEGIN')}«\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,9F\n\n${S}\n»${armour('END')}`,
    `${armour('BEGIN', 'PGP PRIVATE KEY BLOCK')}«\nVersion: GnuPG v2 (Linux)\n\n${S}\n${S.slice(0, 5)}»`,
    `"${armour('BEGIN')}«\\n${S}\\n»${armour('END')}"`,
    `@@ -9,3 +9,2 @@\n«-${S}\n ${S}»\n ${armour('END')}`,
    `     1→${armour('BEGIN')}«\n     2→${S}\n     3→${S}»\n(cut)`,
    `«     8\t${S}\n     9\t${S}»\n    10\t${armour('END')}`,
  ],
  URLs: [
    'psql postgres://ann:«hunter@2»@db.example/shop',
    'git clone https://ann@corp.example:«hunter»@host/x',
    'redis://:«hunter»@host',
    `curl "host/?access_token=«${S}»&page=2"`,
    'connect to postgres://ann:«hunt»',
    'connect to postgres://ann:«12ab»…',
    '`git push https://ann:«hunt»…` is not taken back',
  ],
  assignments: [
    "export DB_PASSWORD=«'two words'» && run",
    `AWS_SECRET_ACCESS_KEY=«/${S}» aws s3 ls`,
    'API_KEY_PROD=«hunter» TOKEN2=«a,b» STRIPE_KEY=«hunter» PGPASSWORD=«x1» psql',
    'echo "DB_PASSWORD=«two words & more»" >> .env',
    "docker run -e 'DB_PASS=«a&b=c»' image",
    'ssh host "PASSWORD=«hunter»" && echo "done"',
    'cat > .env <<EOF\nPASSWORD=«a&b»\nPORT=1\nEOF',
    "PASSWORD=«'it'\\''s'» run",
    'PASSWORD=«"a \\"b\\" c"» run',
    'PASSWORD=«two\\ words» run',
    "PASSWORD=«'$ecret1'» run",
    "printf 'A=1\\nTOKEN=«hunter»\\nB=2'",
    "sed -i 's/^API_KEY=«.*/API_KEY=hunter/»' .env",
    'echo ${API_TOKEN:-«hunter»}',
    'Server=db;User Id=sa;Pwd=«hunter»;Port=1',
    'echo \'{"client_secret": «"hunter"», "a": 1}\'',
    'curl -d "{\\"password\\":«\\"two words\\"»}"',
    `aws_secret_access_key = «${S}»`,
    'API_KEY: str = «"hunter"»; token  := «"hunter"»',
    "os.environ['API_KEY'] = «'hunter'»",
    "os.environ.setdefault('API_KEY', «'hunter'»)",
    "os.environ.setdefault('SECRET_KEY',«'Zq9xK2mWp7Lr'»)",
    "ENV['API_TOKEN'] ||= «'hunter'»",
    "requests.get(url, auth=('ann', «'hunter'»))",
    "['password' => «'two words'», 'user' => 'ann']",
    'const stripeSecretKey = «"hunter"»;',
    'const dbPass = «`hunter`»;',
    "connect(password=«b'hunter'», port=1)",
    "if (password === «'hunter'») go()",
    '$env:API_KEY = «"hunter"»',
    'db:\n  password: «two words»\n  port: 1',
    '+  client_secret: «hunter»',
    '     1→db:\n     2→  password: «two words»',
    'config/db.yml:2:  password: «hunter»',
    '- name: DB_PASSWORD\n  value: «hunter»',
    '<password>«two words»</password>',
    'ENV API_KEY «hunter»',
    'aws configure set aws_secret_access_key «hunter»',
    'npm config set //host/:_authToken «hunter»',
    'deploy --api-key «hunter2» --fast --password=«"a b"»',
    'deploy --token \\\n  «hunter»',
    'PASSWORD=«"cut sho»',
  ],
  phrases: [
    `curl -H 'Authorization: Bearer «${S}»'`,
    "headers = {'Authorization': 'Basic «YW5uOmh1»'}",
    "curl -H 'X-Auth-Token: «hunter»' -H 'Cookie: «id=hunter; a=b»' host",
    "CREATE USER ann WITH PASSWORD «'two words'»",
    "ALTER USER ann IDENTIFIED BY «'hunter'»",
    'machine host login ann password «hunter»',
    'echo "db:5432:shop:ann:«hunter»" > ~/.pgpass',
    'ConvertTo-SecureString «"hunter"» -AsPlainText',
    'The password is «hunter2»',
    'Log in with password «hunter2» please',
  ],
  arguments: [
    'curl -u ann:«hunter2» host',
    'curl host \\\n  -u ann:«hunter»',
    'curl -su "ann:«two words&»" host',
    "curl --user=ann:«'two words'» host",
    `curl -d '{\n"a": "${'x; | '.repeat(200)}"}' -u ann:«hunter» host`,
    'mysql -u root \\\n  -p«hunter2» shop',
    "docker exec db /usr/bin/mysql -p«'two words'» shop",
    'ssh host "mysql -p«hunter»" && echo "done"',
    "Don't run `mysql -p«hunter»` again",
    'os.system("mysqldump -p«hunter» shop")',
    'x=$(redis-cli -a «hunter» get a)',
    'docker login -u ann -p «hunter»',
    'az login -u ann -p «"two words"»',
    'mongosh -u ann -p «hunter»',
    'sshpass -p «hunter» ssh -p 22 host',
    'sqlcmd.exe -U sa -P «hunter»',
    'openssl rsa -passin pass:«hunter» -key a.pem',
    'kubectl create secret generic db --from-literal=url=«hunter»',
    'htpasswd -b file ann «hunter»',
  ],
  input: [
    "echo «'hunter 2'» | sudo -S reboot",
    'cd x && echo -n «hunter» | docker login --password-stdin',
    "printf '%s\\n' «'hunter'» |\n  docker login -u ann --password-stdin",
    'echo «hunter» | gh auth login --with-token',
    'sudo -S reboot <<< «"two words"»',
    'gh auth login --with-token <<EOF\n«hunter»\nEOF',
    'cat <<EOF | sudo chpasswd\n«ann:hunter»\nEOF',
    'Then run echo «ann:hunter» | chpasswd',
  ],
};

describe.each(Object.entries(MASKED))('%s', (_, cases) => {
  test.each(cases)('%s', (marked) => {
    const masked = marked.replace(/«[^»]*»/g, '[masked]');
    expect(maskText(marked.replace(/[«»]/g, ''))).toBe(masked);
    expect(maskText(masked)).toBe(masked);
  });
});

test.each([
  'TOKEN=$(cat file) run',
  'export API_KEY=$OTHER SECRET="${OTHER}" PASSWORD= TOKEN=""',
  'GOOGLE_APPLICATION_CREDENTIALS=/home/ann/key.json TOKEN_FILE=t.txt PWD=x PASS=0',
  'grep -rn password src',
  'grep "API_KEY=" .env && echo "found"',
  'Fix the token: it expires',
  'Use a Bearer token here',
  'input_tokens=5 max_token=9 sort_key=name tokenizer=bpe',
  'const token = lexer.next()',
  'login(password=password, token=self.token)',
  "api_key = os.environ['API_KEY']",
  'interface User {\n  password: string;\n  token: Token;\n}',
  'input("Password: ") or print("none")',
  '--- PASS: TestLogin2 (0.00s)',
  "pick('token', 'name')",
  "requests.get(url, auth=('ann', password))",
  'curl http://localhost:3000/users/@ann',
  'open http://localhost:3000',
  '`curl http://localhost:30…` wrote nothing',
  'open http://localhost:$PORT',
  'open http://[::1]:80',
  'curl -u "$USER:$PASSWORD" host',
  'mkdir -p a && docker run -p 80:80 image',
  'mysql -u root -p shop',
  'echo "$PASS" | sudo -S reboot',
  'cat token.txt | gh auth login --with-token',
  'echo on | sudo tee /etc/passwd',
  'docker login --password-stdin host',
  'git clone ssh://git@host:22/x',
  `if (text.startsWith('${armour('BEGIN')}')) return;`,
  '/work/task-management-and-planning/a.js',
  'git restore -p -- sk-learn-experiments/train.py sk-learn-experiments-2024-v2/a.py xai-explainability-report.md',
  'hf_hub_download_with_retries npm_config_registry_mirror hf_llama3_finetune_7b',
  '/app/token.jsonl:12',
  'src/auth/token.ts:12:5',
  'toolu_01A9q8Zx7Lm2Kp4Rt6Vw3Yb5',
])('leaves %s', (text) => {
  expect(maskText(text)).toBe(text);
});

/** A whole token for each rule of secretlint. When it learns a new vendor, this asks for the vendor's prefix. */
const VENDOR_TOKENS = {
  '1password': `ops_${Buffer.from(JSON.stringify({ key: random(90) })).toString('base64')}`,
  anthropic: `sk-ant-api03-${random(93)}AA`,
  aws: `AKIA${'Q7'.repeat(8)}`,
  cloudflare: `cfut_${random(40)}${hex(8)}`,
  databricks: `dapi${hex(32)}`,
  docker: `dckr_pat_${random(27)}`,
  figma: `figd_${random(40)}`,
  github: `ghp_${random(36)}`,
  gitlab: `glpat-${random(20)}`,
  grafana: `glsa_${random(32)}_${hex(8)}`,
  groq: `gsk_${random(52)}`,
  'hashicorp-vault': `hvs.${random(96)}`,
  huggingface: `hf_${'ZqXw'.repeat(9).slice(0, 34)}`,
  linear: `lin_api_${random(40)}`,
  notion: `ntn_${'1'.repeat(11)}${random(35)}`,
  npm: `npm_${random(36)}`,
  openai: `sk-${random(20)}T3BlbkFJ${random(20)}`,
  sendgrid: `SG.${random(22)}.${random(43)}`,
  shopify: `shpat_${hex(32)}`,
  slack: `xoxb-1234567890-1234567890-${random(24)}`,
  stripe: `sk_live_${random(24)}`,
  tailscale: `tskey-auth-${random(12)}-${random(32)}`,
  vercel: `vcp_${random(40)}`,
};
const NOT_TOKENS = ['basicauth', 'database-connection-string', 'filter-comments', 'gcp', 'privatekey'];
const vendorOf = (rule) => rule.meta.id.replace('@secretlint/secretlint-rule-', '');

test.each(rules.filter((rule) => !NOT_TOKENS.includes(vendorOf(rule))).map((rule) => [vendorOf(rule), rule]))(
  'a token that secretlint knows as %s is masked, whole or cut',
  (vendor, rule) => {
    const token = VENDOR_TOKENS[vendor];
    const reports = [];
    const context = { createTranslator: () => () => '', report: (report) => reports.push(report) };
    rule.create(context, { enableIDScanRule: true }).file({ content: `use ${token} now`, ext: '.txt' });
    expect(reports).not.toEqual([]);
    expect(maskText(`use ${token} now`)).toBe('use [masked] now');
    for (let length = 18; length < token.length; length++)
      expect(maskText(`use ${token.slice(0, length)}`)).toMatch(/^use \[masked\]\.?$/);
  },
);

test('a path keeps its name, and a command to paste is whole or withheld', () => {
  const row = { path: 'data/token=17/a.csv', advice: "git diff -- 'password: a1b2c3'" };
  expect(mask(row)).toEqual(row);
  expect(mask({ advice: `git diff -- ghp_${S}` }).advice).toMatch(/^# .*--show-secrets/);
});

test('commands nested without end are hidden, since they cannot be checked', () => {
  expect(maskText(`${'curl $('.repeat(3000)}mysql -phunter`)).not.toContain('hunter');
});

test("a password is masked where the stored prompt ends before the URL's @", () => {
  const session = new Session('cut');
  session.prompt(`${'x '.repeat(138)}postgres://ann:hunter2hunter2@db/shop`);
  session.reply();
  expect(workspace(session).values('SELECT text FROM prompts')[0]).toMatch(/ postgres:\/\/ann:\[masked\]$/);
});
