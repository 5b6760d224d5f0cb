// What `rsync -v` and `rsync -i` say that they removed.
import { type ClueReader, MAX_FILES, namesIn, some } from './lines.js';

export const rsync: ClueReader = {
  sign: /^\*?deleting /m,
  read: (lines) => ({ mirrored: some(namesIn(lines, [/^\*?deleting +(\S.*)$/]).slice(0, MAX_FILES)) }),
};
