import { ruleCases } from '../support/rule-cases.js';

ruleCases('partial-read', [
  ["sed -n '30,55p' a.txt", ['sed a.txt lines 30 to 55']],
  ['cd lib; head -n 7 z.js', ['head lib/z.js lines 1 to 7']],
  ['tail -15 a.txt', ['tail a.txt last 15 lines']],
  ['tail -n +9 a.txt', ['tail a.txt from line 9']],
  ['nl -ba a.txt | sed -n 3,4p', ['sed a.txt lines 3 to 4']],
  ['cat a.txt', []],
  ['git log | head -5', []],
  [(s) => s.read('a.txt', { offset: 1, limit: 1 }), [], 'the Read tool'],
]);
