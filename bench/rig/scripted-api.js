// A stand-in for the Messages API. A prompt's text starts its script, and a tool's result moves the script on.
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

/** An instant reply makes the client write its records in an order that no real session has. */
const LATENCY_MS = 300;
const SUMMARY_REQUEST = /create a detailed summary|summary of the (conversation|RECENT)|<summary>/i;
const SUMMARY =
  '<analysis>Reviewed.</analysis>\n<summary>The user asked for several small changes, and they were made.</summary>';
const ALPHABET = 'ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz123456789';

const newId = (prefix) => prefix + Array.from({ length: 22 }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');
const tokens = (value) => Math.ceil(JSON.stringify(value).length / 4);
const blocksOf = ({ content }) => (typeof content === 'string' ? [{ type: 'text', text: content }] : content);
const saying = (text) => ({ blocks: [{ text }] });

export class ScriptedApi {
  /** By the text of the prompt. */
  scripts = new Map();
  requests = [];
  inFlight = 0;
  #project;
  /** For each tool call that was served, its script and the step that follows it. */
  #nextSteps = new Map();
  /** For each conversation, the tokens sent so far. */
  #cached = new Map();

  constructor(project) {
    this.#project = project;
  }

  script(prompt, steps) {
    const replies = steps.map((step) => [step].flat());
    if (replies.length === 0 || replies.at(-1).some((block) => block.tool)) replies.push([{ text: 'Done.' }]);
    for (const block of replies.flat()) if (block.steps) this.script(block.input.prompt, block.steps);
    const script = { prompt, replies, started: false, done: false };
    // A repeated prompt moves to the end, and so counts as the newest.
    this.scripts.delete(prompt);
    this.scripts.set(prompt, script);
    return script;
  }

  /** Starts the server, and gives its address. */
  async listen() {
    const server = http.createServer((request, response) =>
      this.#handle(request, response).catch((error) => {
        console.error(error);
        response.destroy();
      }),
    );
    await once(server.listen(0, '127.0.0.1'), 'listening');
    return `http://127.0.0.1:${server.address().port}`;
  }

  async #handle(request, response) {
    const [route] = request.url.split('?');
    if (!route.startsWith('/v1/messages')) {
      return sendJson(response, 404, { type: 'error', error: { type: 'not_found_error', message: 'Not found' } });
    }
    const body = await json(request);
    if (route.endsWith('count_tokens')) return sendJson(response, 200, { input_tokens: tokens(body) });
    this.requests.push(body);
    this.inFlight++;
    try {
      await this.#reply(body, response);
    } finally {
      this.inFlight--;
    }
  }

  async #reply(body, response) {
    const { script, step, blocks } = this.#choose(body);
    if (script) script.started = true;
    await sleep(blocks[0].delay ?? LATENCY_MS);
    if (response.destroyed) return;
    const content = blocks.map((block) => this.#contentOf(block, body));
    const calls = content.filter((block) => block.type === 'tool_use');
    for (const { id } of calls) this.#nextSteps.set(id, { script, step: step + 1 });
    const message = {
      id: newId('msg_01'),
      type: 'message',
      role: 'assistant',
      model: body.model,
      content,
      stop_reason: calls.length > 0 ? 'tool_use' : 'end_turn',
      stop_sequence: null,
      usage: this.#usage(body, content),
    };
    if (body.stream) await stream(response, message, blocks);
    else sendJson(response, 200, message);
    if (script && calls.length === 0) script.done = true;
  }

  /** Gives the blocks that answer a request and, unless the client asks for itself, their place in a script. */
  #choose(body) {
    const sinceReply = body.messages.slice(body.messages.findLastIndex(({ role }) => role === 'assistant') + 1);
    const sent = sinceReply.filter(({ role }) => role === 'user').flatMap(blocksOf);
    const texts = sent.filter(({ type }) => type === 'text').map(({ text }) => text);
    const last = texts.at(-1) ?? '';
    if (SUMMARY_REQUEST.test(last) && !/task-notification/.test(last) && !this.#scriptFor([last]))
      return saying(SUMMARY);
    if (last === 'Warmup') return saying('Ready.');
    if (!body.tools?.some(({ name }) => name === 'Bash')) return saying(sideAnswer(body));
    if (/SUGGESTION MODE/.test(last)) return saying('');

    const prompted = this.#scriptFor(texts);
    const continued = sent.map((block) => this.#nextSteps.get(block.tool_use_id)).find(Boolean);
    const place = prompted ? { script: prompted, step: 0 } : continued;
    return place ? { ...place, blocks: place.script.replies[place.step] } : saying('Noted.');
  }

  #scriptFor(texts) {
    const waiting = [...this.scripts.values()].filter((script) => !script.started);
    return waiting.findLast((script) => texts.some((text) => text.includes(script.prompt)));
  }

  #contentOf(block, body) {
    if (block.thinking) return { type: 'thinking', thinking: block.thinking, signature: 'bW9jaw==' };
    if (!block.tool) return { type: 'text', text: block.text };
    // Older clients call it Task.
    const name = block.tool === 'Agent' && !body.tools.some((tool) => tool.name === 'Agent') ? 'Task' : block.tool;
    const input = { ...block.input };
    if (input.file_path) input.file_path = path.resolve(this.#project, input.file_path);
    return { type: 'tool_use', id: newId('toolu_01'), name, input };
  }

  /** Made-up counts that grow as those of a cached conversation do. */
  #usage(body, content) {
    const conversation = JSON.stringify([body.tools?.length, blocksOf(body.messages[0]).at(-1).text]);
    const fresh = 3 + (this.requests.length % 7);
    const cacheable = tokens([body.system, body.tools, body.messages]) - fresh;
    const read = Math.min(this.#cached.get(conversation) ?? 0, cacheable);
    this.#cached.set(conversation, cacheable);
    return {
      input_tokens: fresh,
      cache_creation_input_tokens: cacheable - read,
      cache_read_input_tokens: read,
      cache_creation: { ephemeral_5m_input_tokens: cacheable - read, ephemeral_1h_input_tokens: 0 },
      output_tokens: tokens(content) + 11,
      service_tier: 'standard',
    };
  }
}

/** Answers what the client asks for itself, such as a title. */
function sideAnswer(body) {
  const asked = JSON.stringify([body.system, body.messages.at(-1)]);
  if (/isNewTopic/.test(asked)) return '{"isNewTopic": false, "title": null}';
  if (/is_displaying_contents/.test(asked)) {
    return '<is_displaying_contents>false</is_displaying_contents><filepaths></filepaths>';
  }
  return /title/i.test(asked) ? '{"title": "Small project changes"}' : 'none';
}

function sendJson(response, status, value) {
  response.writeHead(status, { 'content-type': 'application/json', 'request-id': newId('req_011C') });
  response.end(JSON.stringify(value));
}

/** A block as it is streamed: empty at first, then its parts. */
function piecesOf(block) {
  if (block.type === 'text')
    return [
      { ...block, text: '' },
      { type: 'text_delta', text: block.text },
    ];
  if (block.type === 'tool_use') {
    return [
      { ...block, input: {} },
      { type: 'input_json_delta', partial_json: JSON.stringify(block.input) },
    ];
  }
  return [
    { ...block, thinking: '', signature: '' },
    { type: 'thinking_delta', thinking: block.thinking },
    { type: 'signature_delta', signature: block.signature },
  ];
}

/** Sends a message as server-sent events, until the client hangs up. */
async function stream(response, message, blocks) {
  response.writeHead(200, { 'content-type': 'text/event-stream', 'request-id': newId('req_011C') });
  const hungUp = once(response, 'close').then(() => true);
  const send = (type, data) => response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
  const opening = { ...message, content: [], stop_reason: null, usage: { ...message.usage, output_tokens: 1 } };
  send('message_start', { message: opening });
  for (const [index, block] of message.content.entries()) {
    const [empty, ...deltas] = piecesOf(block);
    send('content_block_start', { index, content_block: empty });
    for (const delta of deltas) send('content_block_delta', { index, delta });
    send('content_block_stop', { index });
    if (await Promise.race([sleep(blocks[index].stall ?? 25, false), hungUp])) return;
  }
  const { cache_creation, service_tier, ...usage } = message.usage;
  send('message_delta', { delta: { stop_reason: message.stop_reason, stop_sequence: null }, usage });
  send('message_stop', {});
  response.end();
}
