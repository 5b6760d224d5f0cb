// Requests to a Trino server. This is the only code in ccsleuth that uses the network.
// Each request carries the user's password or token, so each goes straight to the server that the user named. A caller
// can give only a path, no redirect is followed, and no proxy is used.
import * as http from 'node:http';
import * as https from 'node:https';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { Failure, UsageError } from '../../failure.js';
import type { TrinoAddress } from './trino-address.js';

const DEFAULT_TIMEOUT_SECONDS = 60;
/** Trino's client protocol says to send the same request again after these, even the one that starts a query. */
const BUSY = [429, 502, 503, 504];
const RETRIES = { most: 7, firstPauseMs: 50 };
const LOOPBACK = /^http:\/\/(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?$/;

interface Answer {
  response: http.IncomingMessage;
  body: string;
}

export class TrinoConnection {
  private readonly server: string;
  private readonly transport: typeof http | typeof https;
  private readonly options: http.RequestOptions & { agent: http.Agent };

  constructor({ server, catalog, schema }: TrinoAddress) {
    const credentials = credentialHeaders();
    const isEncrypted = server.startsWith('https:');
    if (credentials.Authorization && !isEncrypted && !LOOPBACK.test(server)) {
      throw new UsageError(`TRINO_PASSWORD and TRINO_TOKEN are sent only over https, and ${server} is not encrypted.`);
    }
    this.server = server;
    this.transport = isEncrypted ? https : http;
    this.options = {
      // Node's shared agent can be told by the environment to use a proxy.
      agent: new this.transport.Agent({ keepAlive: true }),
      // A long query is no matter, since Trino answers each poll within seconds.
      timeout: timeoutSeconds() * 1000,
      headers: { 'X-Trino-Source': 'ccsleuth', 'X-Trino-Catalog': catalog, 'X-Trino-Schema': schema, ...credentials },
    };
  }

  /** Gives the body of the answer. */
  async send(method: string, path: string, content?: string): Promise<string> {
    const giveUpAt = Date.now() + (this.options.timeout ?? 0);
    for (let retries = 0; ; retries++) {
      const answer = await this.exchange(method, path, content).catch(({ message, code }: NodeJS.ErrnoException) => {
        throw new Failure(`Cannot reach Trino at ${this.server}: ${message || code}.`);
      });
      const { statusCode = 0, headers } = answer.response;
      if (statusCode < 300) return answer.body;
      const pause = Math.max(pauseAskedFor(headers['retry-after']), RETRIES.firstPauseMs * 2 ** retries);
      const mayRetry = BUSY.includes(statusCode) && retries < RETRIES.most && Date.now() + pause < giveUpAt;
      if (!mayRetry) throw refusal(this.server, answer);
      await sleep(pause);
    }
  }

  close(): void {
    this.options.agent.destroy();
  }

  private exchange(method: string, path: string, content?: string): Promise<Answer> {
    return new Promise((resolve, reject) => {
      const request = this.transport.request(this.server, { ...this.options, method, path });
      request.on('response', (response) => text(response).then((body) => resolve({ response, body }), reject));
      request.on('timeout', () => request.destroy(new Error('it did not answer in time (TRINO_TIMEOUT)')));
      request.on('error', reject);
      request.end(content);
    });
  }
}

/** In milliseconds. The header holds a number of seconds, or a time. */
const pauseAskedFor = (header = ''): number =>
  (/^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now()) || 0;

function credentialHeaders(): Record<string, string> {
  const { TRINO_USER, TRINO_PASSWORD, TRINO_TOKEN, USER, USERNAME } = process.env;
  if (TRINO_TOKEN) {
    // A token names its own user, and the name of another would ask to act as them.
    return { Authorization: `Bearer ${TRINO_TOKEN.trim()}`, ...(TRINO_USER && { 'X-Trino-User': TRINO_USER }) };
  }
  const user = TRINO_USER || USER || USERNAME || 'ccsleuth';
  if (!TRINO_PASSWORD) return { 'X-Trino-User': user };
  const login = Buffer.from(`${user}:${TRINO_PASSWORD}`).toString('base64');
  return { Authorization: `Basic ${login}`, 'X-Trino-User': user };
}

function timeoutSeconds(): number {
  const { TRINO_TIMEOUT } = process.env;
  const seconds = Number(TRINO_TIMEOUT || DEFAULT_TIMEOUT_SECONDS);
  if (!(seconds > 0)) throw new UsageError(`TRINO_TIMEOUT is "${TRINO_TIMEOUT}". It must be a number of seconds.`);
  return seconds;
}

function refusal(server: string, { response, body }: Answer): Failure {
  const { statusCode, statusMessage, headers } = response;
  if (headers.location) {
    return new Failure(
      `${server} redirects to ${headers.location}, and ccsleuth talks only to the server that you name. ` +
        'If you trust that one, name it instead.',
    );
  }
  // Trino gives its reason as one line of text; a proxy sends a page.
  const reason = /^[^<\n]{1,200}$/.test(body.trim()) ? body.trim() : statusMessage;
  const advice =
    statusCode === 401 || statusCode === 403
      ? 'Set TRINO_USER and TRINO_PASSWORD, or TRINO_TOKEN.'
      : 'Check the address, and that Trino is running.';
  return new Failure(`${server} refused the request with status ${statusCode} (${reason}). ${advice}`);
}
