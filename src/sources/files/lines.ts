import { BadRecord } from '../records/fields.js';
import { MAX_LINE, MAX_PLAIN_LINE } from './limits.js';
import { salvage } from './salvage.js';
import { NEWLINE, type Sink, type Splitter } from './splitter.js';
import { Tokenizer } from './tokenizer.js';

/** One record a line. A last line with no newline is taken if it is whole, and else left for the next run. */
export class LineSplitter implements Splitter {
  private pieces: Buffer[] = [];
  private length = 0;
  private huge: HugeLine | null = null;

  constructor(
    private readonly sink: Sink,
    public offset = 0,
    public line = 1,
  ) {}

  /** Whether the line in hand would outgrow `JSON.parse` with this many more bytes. */
  needsTokenizer(bytes: number): boolean {
    return this.length + bytes > MAX_PLAIN_LINE;
  }

  write(chunk: Buffer): void {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      if (this.length === 0) {
        this.parse(chunk.toString('utf8', start, end), true);
        this.offset += end - start;
      } else {
        this.hold(chunk.subarray(start, end));
        this.release(true);
      }
      this.offset++;
      this.line++;
      start = end + 1;
    }
    if (start < chunk.length) this.hold(chunk.subarray(start));
  }

  end(): void {
    if (this.length > 0) this.release(false);
  }

  private hold(piece: Buffer): void {
    if (!this.huge && this.needsTokenizer(piece.length)) {
      this.huge = new HugeLine();
      for (const earlier of this.pieces.splice(0)) this.huge.write(earlier);
    }
    if (this.huge) this.huge.write(piece);
    else this.pieces.push(Buffer.from(piece));
    this.length += piece.length;
  }

  private release(complete: boolean): void {
    const taken = this.huge
      ? this.huge.report(this.sink, this.line, complete)
      : this.parse(Buffer.concat(this.pieces).toString(), complete);
    if (taken) this.offset += this.length;
    [this.pieces, this.length, this.huge] = [[], 0, null];
  }

  private parse(line: string, complete: boolean): boolean {
    const trimmed = line.trim();
    if (trimmed === '') return complete;
    let value: unknown;
    try {
      value = JSON.parse(trimmed);
    } catch {
      const { records, damaged } = salvage(trimmed);
      for (const record of records) this.sink.record(record, this.line);
      if (complete && damaged) this.sink.problem(trimmed.includes('\0') ? 'NUL bytes' : 'not valid JSON', this.line);
      return complete;
    }
    // A bare number may be only the start of the line.
    if (!complete && !trimmed.startsWith('{')) return false;
    this.sink.record(value, this.line);
    return true;
  }
}

class HugeLine {
  private readonly records: unknown[] = [];
  private readonly tokenizer = new Tokenizer({ record: (value) => this.records.push(value) });
  private problem: string | null = null;
  private length = 0;

  write(piece: Buffer): void {
    this.length += piece.length;
    if (this.length > MAX_LINE) this.problem ??= `longer than ${MAX_LINE / 2 ** 30} GB`;
    if (this.problem) return;
    try {
      this.tokenizer.write(piece);
    } catch (error) {
      if (!(error instanceof BadRecord)) throw error;
      this.problem = error.message;
    }
  }

  report(sink: Sink, line: number, complete: boolean): boolean {
    const problem = this.problem ?? (this.tokenizer.midRecord || this.records.length === 0 ? 'not valid JSON' : null);
    if (problem && !complete) return false;
    for (const record of this.records) sink.record(record, line);
    if (problem) sink.problem(problem, line);
    return true;
  }
}
