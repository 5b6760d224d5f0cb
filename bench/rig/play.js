// Plays one story inside the sandbox, and writes its recording to /result:  play.js STORY MODE
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { promptId } from './client.js';
import { MODES } from './modes.js';
import { requireSandbox } from './sandbox.js';
import { Session } from './session.js';
import { json } from './story-kit.js';
import { CONFIG, HOME, readTree } from './tree.js';

requireSandbox();
const [name, modeName] = process.argv.slice(2);
const { default: story } = await import(`../stories/${name}.js`);
const mode = MODES[modeName];
const session = new Session(story.project, mode);

const save = (file, text) => fs.writeFileSync(`/result/${file}`, text);

function saveTruth() {
  const { project, timeline, trees } = session;
  const rewinds = session.rewinds.map((rewind) => ({
    ...rewind,
    target_uuid: promptId(rewind.target_prompt, rewind.at),
  }));
  save('truth.json', json({ project, with_recorder: mode.recorder, accepts_offer: mode.accepts, rewinds, timeline }));
  save('trees.json', json({ project, rewinds: trees, at_end: readTree() }));
}

function saveTranscripts() {
  const kept = ['projects', 'file-history', 'history.jsonl'].filter((entry) => fs.existsSync(`${CONFIG}/${entry}`));
  for (const entry of kept) fs.cpSync(`${CONFIG}/${entry}`, `/result/config/${entry}`, { recursive: true });
}

/** The project, its repository and ccsleuth's data. The posix format keeps file times to the nanosecond. */
function saveHome() {
  const clientOwned = fs.readdirSync(CONFIG).filter((entry) => !['CLAUDE.md', 'settings.json'].includes(entry));
  const skipped = [...clientOwned.map((entry) => `./.claude/${entry}`), './.claude.json*', './.cache', './.npm'];
  const options = ['--format=posix', '--warning=no-file-changed', ...skipped.map((pattern) => `--exclude=${pattern}`)];
  execFileSync('tar', ['czf', '/result/home.tar.gz', ...options, '-C', HOME, '.']);
}

try {
  await session.setUp(story);
  await story.play(session);
  if (session.terminal) await session.exit();
  saveTruth();
  saveHome();
} catch (error) {
  console.error(error.stack);
  process.exitCode = 1;
  if (session.terminal) await session.keepScreen('failed');
}
save('screens.txt', session.screens.join('\n'));
save('requests.json', json(session.api.requests));
saveTranscripts();
// The API is still listening.
process.exit();
