import { BadRecord } from '../records/fields.js';
import { NEWLINE, type Sink, type Splitter } from './splitter.js';
import { Tokenizer } from './tokenizer.js';

const DOCUMENT_START = /^\s*(?:\[\s*(?:\{|\]|$)|\{\s*\n\s*")/;
const BOM = Buffer.from('\ufeff');

/** Whether a file that starts so was saved pretty-printed or as one array. */
export const isDocument = (head: Buffer): boolean => DOCUMENT_START.test(head.toString('utf8', 0, 4096));

/** Records that span lines or sit in one array. Such a file is always read from its start. */
export class DocumentSplitter implements Splitter {
  readonly offset = 0;
  line = 1;
  private tokenizer: Tokenizer | null = this.newTokenizer();
  private recordLine = 1;
  private atLineStart = true;
  private inArray: boolean | undefined;
  /** How the first record's line starts. After damage, reading goes on at the next line that starts so. */
  private opener: string | undefined;

  constructor(private readonly sink: Sink) {}

  write(chunk: Buffer): void {
    let start = this.inArray === undefined && chunk.subarray(0, 3).equals(BOM) ? BOM.length : 0;
    this.inArray ??= chunk.toString('utf8', start, 4096).trimStart().startsWith('[');
    while (start < chunk.length) {
      const end = chunk.indexOf(NEWLINE, start) + 1 || chunk.length;
      this.feed(chunk.subarray(start, end));
      if (chunk[end - 1] === NEWLINE) this.line++;
      start = end;
    }
  }

  end(): void {
    if (this.tokenizer?.midRecord) this.sink.problem('the file ends inside a record', this.recordLine);
  }

  private newTokenizer(): Tokenizer {
    return new Tokenizer({
      start: () => {
        this.recordLine = this.line;
      },
      record: (value) => this.sink.record(value, this.recordLine),
    });
  }

  private feed(piece: Buffer): void {
    if (!this.tokenizer?.midRecord) this.opener ??= /^[ \t]*\{/.exec(piece.toString('latin1', 0, 64))?.[0];
    const opens =
      this.atLineStart && this.opener !== undefined && piece.toString('latin1', 0, this.opener.length) === this.opener;
    this.atLineStart = piece.at(-1) === NEWLINE;
    if (opens && this.tokenizer?.midRecord) this.fail('not valid JSON');
    const restarts = opens && !this.tokenizer;
    if (restarts) this.tokenizer = this.newTokenizer();
    try {
      this.tokenizer?.write(restarts && this.inArray ? Buffer.concat([Buffer.from('['), piece]) : piece);
    } catch (error) {
      if (!(error instanceof BadRecord)) throw error;
      this.fail(error.message);
    }
  }

  private fail(problem: string): void {
    this.sink.problem(problem, this.tokenizer?.midRecord ? this.recordLine : this.line);
    this.tokenizer = null;
  }
}
