// What `team` says when the server is not a working Trino. Each server here is the test's own, on loopback.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { ENV, MAIN, run } from '../support/cli.js';

async function serve(answer) {
  const server = createServer(answer).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { server, url: `http://127.0.0.1:${server.address().port}/hive/ccsleuth` };
}

/** Not `run`, which would block this process and so its server. */
const team = (url, env = {}) =>
  new Promise((resolve) => {
    execFile(process.execPath, [MAIN, 'team', url], { env: { ...ENV, ...env } }, (error, stdout, stderr) =>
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

test('--ddl needs no server, and keeps a location text', () => {
  const { stdout } = run(['team', 'https://trino.example/lake/usage', '--ddl', "s3://bucket/ann's/"]);
  expect(stdout).toContain(`CREATE TABLE IF NOT EXISTS "lake"."usage".turns_v1 (`);
  expect(stdout).toContain(`external_location = 's3://bucket/ann''s/v1/turns'`);
  expect(run(['team', 'https://trino.example/lake', '--ddl', 'x'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('CATALOG/SCHEMA'),
  });
});
