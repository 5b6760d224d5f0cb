// What `team` sends where, and what it says when the server is not a working Trino. Each server here is the
// test's own, on loopback.
import { execFile, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { ENV, MAIN, run, tempDir } from '../support/cli.js';
import { lacks } from '../support/manual.js';

async function serve(answer, tls) {
  const server = (tls ? createTlsServer(tls, answer) : createServer(answer)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const origin = `${tls ? 'https' : 'http'}://127.0.0.1:${server.address().port}`;
  return { server, origin, url: `${origin}/hive/ccsleuth` };
}

/** A server that must be left alone. It counts connections, so as to notice a tunnel too. */
async function bystander(tls) {
  const { server, origin } = await serve((_, response) => response.end(), tls);
  const visited = { origin, connections: 0 };
  server.on('connection', () => visited.connections++);
  return visited;
}

/** A Trino whose answer is on a second page, which it says is at `nextOrigin`. `seen` lists the requests. */
async function twoPages(nextOrigin, tls, data = '[[7, "seven"]]') {
  const seen = [];
  const columns = '[{"name": "n", "type": "bigint"}, {"name": "word", "type": "varchar"}]';
  const served = await serve(({ method, url, headers }, response) => {
    seen.push([url, headers.authorization]);
    if (method === 'POST') response.end(JSON.stringify({ id: 'q', nextUri: `${nextOrigin}/v1/statement/q/1?x=y` }));
    else response.end(`{"id": "q", "columns": ${columns}, "data": ${data}}`);
  }, tls);
  return { ...served, seen };
}

/** Not `run`, which would block this process and so its server. */
const team = (url, env = {}, args = []) =>
  new Promise((resolve) => {
    execFile(process.execPath, [MAIN, 'team', url, ...args], { env: { ...ENV, ...env } }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });

const failure = (pattern) => ({ status: 1, stdout: '', stderr: expect.stringMatching(pattern) });

test('a server that is down', async () => {
  const { server, url } = await serve();
  await once(server.close(), 'close');
  expect(await team(url)).toEqual(failure(/^Cannot reach Trino at http:\/\/127.0.0.1:\d+: .*ECONNREFUSED.*\n$/));
});

test('a server that never answers', async () => {
  const { url } = await serve(() => {});
  expect(await team(url, { TRINO_TIMEOUT: '0.2' })).toEqual(failure(/did not answer in time/));
});

test('a server that is not Trino', async () => {
  const { url } = await serve((_, response) => response.end('<html>Welcome</html>'));
  expect(await team(url)).toEqual(failure(/not as Trino does/));
});

test.each([
  [{ TRINO_USER: 'ann', TRINO_PASSWORD: 'hunter2' }, ['Basic YW5uOmh1bnRlcjI=', 'ann']],
  [{ TRINO_TOKEN: 'hunter2' }, ['Bearer hunter2', undefined]],
])('a server that refuses %j', async (env, sent) => {
  const requests = [];
  const { url } = await serve(({ headers }, response) => {
    requests.push([headers.authorization, headers['x-trino-user']]);
    response.writeHead(401).end('Access Denied: Invalid credentials');
  });
  const result = await team(url, env);
  expect(result).toEqual(failure(/401 \(Access Denied: Invalid credentials\)\. Set TRINO_USER/));
  expect([requests, result.stderr.includes('hunter2')]).toEqual([[sent], false]);
});

test('credentials are neither taken from the URL nor sent unencrypted to another host', async () => {
  let requests = 0;
  const { url } = await serve((_, response) => response.end(String(requests++)));
  const inUrl = await team(url.replace('//', '//ann:hunter2@'));
  expect(inUrl).toMatchObject({ status: 2, stderr: expect.not.stringContaining('hunter2') });
  // This address leads to the test's server too, but is not one of the names that are known to be loopback.
  const unencrypted = url.replace('127.0.0.1', '[::ffff:127.0.0.1]');
  expect(await team(unencrypted, { TRINO_PASSWORD: 'hunter2' })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('only over https'),
  });
  expect(requests).toBe(0);
});

const ASK = ['--sql', 'SELECT 7', '--format', 'csv'];
const ANSWERED = { status: 0, stdout: 'n,word\n7,seven\n', stderr: '' };

test.each([429, 502, 503, 504])('a request that gets status %d is sent again, and no row is lost', async (status) => {
  const columns = [{ name: 'n', type: 'bigint' }];
  let requests = 0;
  const { url, origin } = await serve(({ method }, response) => {
    if (requests++ % 2 === 0) return response.writeHead(status, { 'Retry-After': '0' }).end();
    const first = { id: 'q', columns, data: [[1]], nextUri: `${origin}/v1/statement/q/1` };
    response.end(JSON.stringify(method === 'POST' ? first : { id: 'q', data: [[2]] }));
  });
  expect(await team(url, {}, ASK)).toEqual({ status: 0, stdout: 'n\n1\n2\n', stderr: '' });
  expect(requests).toBe(4);
});

test('a server that stays busy for longer than the timeout is given up on', async () => {
  const { url } = await serve((_, response) => response.writeHead(429, { 'Retry-After': '3600' }).end());
  expect(await team(url, {}, ASK)).toEqual(failure(/status 429/));
});

function proxySettings({ origin }) {
  const names = ['http_proxy', 'https_proxy', 'all_proxy'].flatMap((name) => [name, name.toUpperCase()]);
  return { ...Object.fromEntries(names.map((name) => [name, origin])), NODE_USE_ENV_PROXY: '1', NODE_NO_WARNINGS: '1' };
}

test('a password for this machine does not go to a proxy', async () => {
  const proxy = await bystander();
  const { url } = await twoPages(proxy.origin);
  expect(await team(url, { TRINO_PASSWORD: 'hunter2', ...proxySettings(proxy) }, ASK)).toEqual(ANSWERED);
  expect(proxy.connections).toBe(0);
});

describe.skipIf(lacks('openssl'))('the token for an https server', () => {
  const [key, cert] = [join(tempDir(), 'key.pem'), join(tempDir(), 'cert.pem')];
  const env = { TRINO_TOKEN: 'hunter2', NODE_EXTRA_CA_CERTS: cert };
  let tls;
  beforeAll(() => {
    const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
    execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', cert], { stdio: 'ignore' });
    tls = { key: readFileSync(key), cert: readFileSync(cert) };
  });

  test.each(['http', 'https'])('goes to no proxy, nor to a next page on another %s server', async (scheme) => {
    const other = await bystander(scheme === 'https' && tls);
    const { url, seen } = await twoPages(other.origin, tls);
    expect(await team(url, { ...env, ...proxySettings(other) }, ASK)).toEqual(ANSWERED);
    expect(seen).toEqual([
      ['/v1/statement', 'Bearer hunter2'],
      ['/v1/statement/q/1?x=y', 'Bearer hunter2'],
    ]);
    expect(other.connections).toBe(0);
  });

  test.each([302, 307])('does not follow a redirect with status %i', async (status) => {
    const other = await bystander();
    const { url } = await serve((_, response) => response.writeHead(status, { location: other.origin }).end(), tls);
    expect(await team(url, env)).toEqual(failure(`redirects to ${other.origin}`));
    expect(other.connections).toBe(0);
  });

  test('is not sent if the certificate is not trusted', async () => {
    const { url, seen } = await twoPages('', tls);
    expect(await team(url, { TRINO_TOKEN: 'hunter2' })).toEqual(failure(/^Cannot reach Trino.*certificate/));
    expect(seen).toEqual([]);
  });
});

test('an integer keeps all of its digits, and digits in a text stay text', async () => {
  const other = await bystander();
  const { url } = await twoPages(other.origin, null, '[[-9007199254740993, "\\" 9007199254740993"]]');
  const { stdout } = await team(url, {}, ['--sql', 'SELECT 7', '--json']);
  expect(stdout).toContain('"n": -9007199254740993,\n    "word": "\\" 9007199254740993"\n');
});

test('--ddl needs no server, and keeps a location text', () => {
  const { stdout } = run(['team', 'https://trino.example/lake/usage', '--ddl', "s3://bucket/ann's/"]);
  expect(stdout).toContain(`CREATE TABLE IF NOT EXISTS "lake"."usage".turns_v1 (`);
  expect(stdout).toContain(`external_location = 's3://bucket/ann''s/v1/turns'`);
  expect(run(['team', 'https://trino.example/lake', '--ddl', 'x'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('CATALOG/SCHEMA'),
  });
});
