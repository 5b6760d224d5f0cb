// Builds records from stream-json's tokens, dropping bulk so that memory stays bounded.
import { StringDecoder } from 'node:string_decoder';
import type { Token } from 'stream-json/core/parser.js';
import { BadRecord, type Json } from '../records/fields.js';
import { MAX_DEPTH, MAX_STRING } from './limits.js';

// Past these, a record keeps only short strings and the first items of lists. Its ids, times and counts survive.
const MAX_KEPT_TEXT = 8 * MAX_STRING;
const MAX_KEPT_VALUES = 200_000;
const SHORT_STRING = 4096;
const SHORT_LIST = 100;
const SLICE = 64 * 1024;

type Parse = (text: string) => { values?: Token[] } | symbol;
let newParser: ((options: object) => Parse) | undefined;

/** Loads stream-json, which nearly no file needs. */
export async function loadTokenizer(): Promise<void> {
  newParser ??= (await import('stream-json/core/parser.js')).jsonParser as unknown as typeof newParser;
}

export class Tokenizer {
  private readonly parse = (newParser as NonNullable<typeof newParser>)({
    packStrings: false,
    streamKeys: false,
    streamNumbers: false,
    jsonStreaming: true,
    maxDepth: MAX_DEPTH,
    maxPackedLength: MAX_STRING,
  });
  private readonly utf8 = new StringDecoder('utf8');
  private readonly open: (Json | unknown[])[] = [];
  private key = '';
  private string = '';
  private keptText = 0;
  private keptValues = 0;

  /** A list at the top is taken as a list of records. */
  constructor(private readonly events: { start?(): void; record(value: unknown): void }) {}

  get midRecord(): boolean {
    return this.open.length > 0;
  }

  /** Throws `BadRecord`, after which the tokenizer is of no more use. */
  write(bytes: Buffer): void {
    for (let at = 0; at < bytes.length; at += SLICE) {
      for (const token of this.tokens(bytes.subarray(at, at + SLICE))) this.take(token);
    }
  }

  private tokens(bytes: Buffer): Token[] {
    try {
      const tokens = this.parse(this.utf8.write(bytes));
      return typeof tokens === 'symbol' ? [] : (tokens.values ?? []);
    } catch (error) {
      const tooDeep = error instanceof RangeError && error.message.includes('maxDepth');
      throw new BadRecord(tooDeep ? `nested deeper than ${MAX_DEPTH} levels` : 'not valid JSON');
    }
  }

  private take(token: Token): void {
    switch (token.name) {
      case 'startObject':
        if (!this.midRecord) this.events.start?.();
        this.begin(Object.create(null));
        break;
      case 'startArray':
        if (this.midRecord) this.begin([]);
        break;
      case 'endObject':
      case 'endArray': {
        const closed = this.open.pop();
        if (!closed || this.midRecord) break;
        this.keptText = this.keptValues = 0;
        this.events.record(closed);
        break;
      }
      case 'keyValue':
        this.key = token.value;
        break;
      case 'stringChunk':
        if (this.string.length < (this.keptText < MAX_KEPT_TEXT ? MAX_STRING : SHORT_STRING))
          this.string += token.value;
        break;
      case 'endString':
        this.keptText += this.string.length;
        // A copy, since the pieces are slices that would keep all of the input alive.
        this.put(structuredClone(this.string));
        this.string = '';
        break;
      case 'numberValue':
        this.put(Number(token.value));
        break;
      case 'nullValue':
      case 'trueValue':
      case 'falseValue':
        this.put(token.value);
    }
  }

  private begin(container: Json | unknown[]): void {
    if (this.midRecord) this.put(container);
    this.open.push(container);
  }

  private put(value: unknown): void {
    const parent = this.open.at(-1);
    const full = ++this.keptValues > MAX_KEPT_VALUES || this.keptText > 2 * MAX_KEPT_TEXT;
    if (!parent) this.events.record(value);
    else if (!Array.isArray(parent)) {
      if (!full || this.open.length <= 4) parent[this.key] = value;
    } else if (!full || parent.length < SHORT_LIST) parent.push(value);
  }
}
