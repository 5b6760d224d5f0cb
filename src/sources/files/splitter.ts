/** Receives a file's records and problems, with their line numbers. */
export interface Sink {
  record(value: unknown, line: number): void;
  problem(problem: string, line: number): void;
}

/** Cuts a stream of bytes into records. */
export interface Splitter {
  /** The byte up to which everything is dealt with, and the line that it is on. */
  readonly offset: number;
  readonly line: number;
  write(chunk: Buffer): void;
  end(): void;
}

export const NEWLINE = 0x0a;
