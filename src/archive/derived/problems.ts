import type { ProblemRows } from '../../analysis/derive.js';
import type { Subject } from './subject.js';

export const problems: Subject<ProblemRows> = {
  tables: {
    problems: { columns: { source: 'INTEGER', problem: 'TEXT NOT NULL' }, key: [] },
  },
  views: {
    ingest_problems: {
      row: 'line or file that could not be read, and session that could not be analysed',
      columns: {
        source_file: ['f.path', 'The file.'],
        source_line: ['nullif(p.line, 0)', 'The line; NULL for the whole file.'],
        problem: ['p.problem', 'What was wrong.'],
      },
      from: `FROM (SELECT source, line, problem FROM problems UNION ALL SELECT source, 0, problem FROM derived_problems) p
        LEFT JOIN sources f ON f.id = p.source`,
    },
  },
};
