// The project's scripts and task definitions as they stood on disk when somebody looked, which may be long after the
// command ran. The analysis opens no file: it is handed a function that does.
import { isKnown } from './text.js';

export interface DiskText {
  /** Of a file of settings, such as `package.json` or `mise.toml`, only the parts about tasks, as JSON. */
  text: string;
  /** Its time of last change shows that it held this text when the command ran. */
  isUnchanged: boolean;
}

export type ReadDisk = (path: string) => DiskText | null;

/** Each file that is read is kept in the archive, and a script's imports can lead through a whole project. */
const MAX_FILES = 16;
const MAX_ATTEMPTS = 200;

export class Disk {
  private readonly answers = new Map<string, DiskText | null>();
  private found = 0;

  constructor(private readonly readDisk: ReadDisk | undefined) {}

  read(path: string): DiskText | null {
    const mayAsk = isKnown(path) && this.found < MAX_FILES && this.answers.size < MAX_ATTEMPTS;
    if (this.readDisk && mayAsk && !this.answers.has(path)) {
      const file = this.readDisk(path);
      this.answers.set(path, file);
      if (file) this.found++;
    }
    return this.answers.get(path) ?? null;
  }
}
