import type { RecordingRows } from '../../analysis/recorder/rows.js';
import type { Subject } from './subject.js';

export const recordings: Subject<RecordingRows> = {
  tables: {
    seenChanges: {
      columns: {
        position: 'INTEGER NOT NULL',
        path: 'TEXT NOT NULL',
        at: 'TEXT NOT NULL',
        author: 'TEXT NOT NULL',
        callId: 'TEXT',
        scope: 'TEXT NOT NULL',
        beforeId: 'TEXT',
        beforeMode: 'INTEGER',
        afterId: 'TEXT',
        afterMode: 'INTEGER',
      },
      key: ['position'],
    },
    recordings: { columns: { watched: 'TEXT NOT NULL', stretches: 'TEXT NOT NULL' }, key: [] },
  },
  views: {},
};
