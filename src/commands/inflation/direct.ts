// Waste that can be counted, with no comparison and no interval.
import { sum } from 'd3-array';
import type { Archive } from '../../archive/queries.js';
import { dollarsOf } from '../../stats/sums.js';

interface SlicedFile {
  tool: string;
  path: string;
  /** Turns that read part of the file; the other figures are of those that only read it again. */
  slicing_turns: number;
  turns: number;
  tokens: number;
  cost_usd: number | null;
}

interface Losses {
  hangs: number;
  hang_ms: number;
  rewound_turns: number;
  rewound_tokens: number;
  rewound_cost_usd: number | null;
}

const WORST_FILES = 5;

function repeatSlices(files: SlicedFile[]) {
  const repeated = files.filter(({ turns }) => turns > 0);
  return {
    slicing_turns: sum(files, (file) => file.slicing_turns),
    turns: sum(repeated, (file) => file.turns),
    tokens: sum(repeated, (file) => file.tokens),
    cost_usd: dollarsOf(repeated),
    worst_files: repeated.slice(0, WORST_FILES),
  };
}

export function lossesOf(archive: Archive) {
  const losses = archive.query<Losses>('losses')[0] as Losses;
  return {
    hangs: { calls: losses.hangs, seconds: losses.hang_ms / 1000 },
    rewound: {
      turns: losses.rewound_turns,
      tokens: losses.rewound_tokens,
      cost_usd: losses.rewound_turns === 0 ? 0 : losses.rewound_cost_usd,
    },
  };
}

export function directCounts(archive: Archive) {
  const files = archive.query<SlicedFile>('repeat-slices');
  return {
    repeat_slices: {
      bash: repeatSlices(files.filter(({ tool }) => tool !== 'Read')),
      read_tool: repeatSlices(files.filter(({ tool }) => tool === 'Read')),
    },
    ...lossesOf(archive),
  };
}
