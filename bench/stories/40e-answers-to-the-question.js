// With the recorder, the user cancels a rewind at ccsleuth's question. Then only the code is restored.
import { CODE } from '../rig/rewind-menu.js';
import { bash, readEdit } from '../rig/steps.js';
import { lines, many, NO_DIFF } from '../rig/story-kit.js';

export default {
  project: 'gallery',
  files: {
    '.gitignore': lines('uploads/', '.env'),
    'app.py': lines('TITLE = "Gallery"'),
    'config.yml': lines('port: 80'),
    '.env': lines('MODE=studio'),
    ...many(12, (i) => `uploads/${i}.txt`),
  },
  async play(s) {
    await s.start(NO_DIFF);
    await s.prompt('What is here?', bash('ls'));
    await s.prompt(
      'Tidy up',
      ...readEdit('app.py', 'Gallery', 'Shop'),
      bash("sed -i 's/80/8080/' config.yml && echo DEBUG=1 >> .env && rm -r uploads && git commit -qam 'Tidy up'"),
    );
    await s.cancelRewind('Tidy up');
    await s.rewind('Tidy up', CODE);
    await s.prompt('What is modified?', bash('git status --short'));
  },
};
