// ccsleuth links to a session's files while it runs, which must not disturb the client. Then the files are deleted, as
// Claude Code's cleanup does, and the session is resumed from the kept copy.
import assert from 'node:assert/strict';
import { bash, read, readEdit } from '../rig/steps.js';

export default {
  project: 'marina',
  modes: ['alone'],
  files: { 'berths.txt': 'A1 free\n' },
  async play(s) {
    await s.start();
    await s.prompt('Book berth A1', ...readEdit('berths.txt', 'free', 'booked'), bash('seq 1 20000'));
    const id = s.shell('basename ~/.claude/projects/*/*.jsonl .jsonl').trim();
    s.shell('ccsleuth ingest');
    assert.equal(s.shell('find ~/.claude/projects ~/.claude/file-history -type f -links 1'), '');
    await s.exit();

    await s.start({ args: ['--resume', id] });
    const saved = s.shell('ls ~/.claude/projects/*/*/tool-results/*').trim();
    await s.prompt('Read the end of that list', read(saved, { offset: 19_999, limit: 1 }));
    assert.match(s.shell(`cat ~/.claude/projects/*/${id}.jsonl`), /"content":"19999"/);
    await s.rewind('Book berth A1');
    assert.equal(s.shell('cat berths.txt'), 'A1 free\n');
    await s.prompt('The harbour master is called Quill', bash('cat berths.txt'));
    await s.exit();

    const written = s.shell(`cat ~/.claude/projects/*/${id}.jsonl`);
    s.shell('rm -r ~/.claude/projects/* ~/.claude/file-history/*');
    const advice = s.shell(`ccsleuth session ${id} --transcript 2>&1 >/dev/null`);
    s.shell(advice.match(/^ {2}(?:mkdir|ccsleuth) .*/gm).join('\n'));
    assert.equal(s.shell(`cat ~/.claude/projects/*/${id}.jsonl`), written);
    await s.start({ args: ['--resume', id] });
    await s.prompt('Who is the harbour master?', bash('true'));
    const asked = JSON.stringify(
      s.api.requests.findLast((body) => JSON.stringify(body).includes('Who is the harbour')),
    );
    assert.match(asked, /is called Quill/);
  },
};
