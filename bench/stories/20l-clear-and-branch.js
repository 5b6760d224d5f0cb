// After /clear, Bash changes a file that the earlier conversation tracked. After /branch, a new prompt is rewound, and
// then an inherited one, conversation only.
import { CONVERSATION } from '../rig/rewind-menu.js';
import { bash, readEdit } from '../rig/steps.js';
import { json, lines, NO_DIFF } from '../rig/story-kit.js';

export default {
  project: 'atlas',
  files: {
    'map.json': json({ zoom: 4, tiles: 'osm' }),
    'legend.md': lines('Blue: water'),
    'layers.txt': lines('roads', 'rivers'),
    'style.css': lines('.pin { color: red; }'),
  },
  async play(s) {
    await s.start(NO_DIFF);
    await s.prompt('Zoom in a little', ...readEdit('map.json', '4', '6'));
    await s.command('/clear');
    await s.prompt('What layers exist?', bash('cat layers.txt'));
    await s.prompt(
      'Use satellite tiles',
      bash("sed -i 's/osm/satellite/' map.json"),
      ...readEdit('legend.md', 'Blue', 'Dark'),
    );
    await s.rewind('Use satellite tiles');
    await s.prompt('Add railways', bash('echo railways >> layers.txt'), ...readEdit('style.css', 'red', 'black'));
    await s.command('/branch');
    await s.prompt('Make pins green instead', bash("sed -i 's/black/green/' style.css"));
    await s.rewind('Make pins green instead');
    await s.prompt('Which colour now?', bash('cat style.css'));
    await s.rewind('Add railways', CONVERSATION);
    await s.prompt('Show the changes', bash('git diff --stat'));
  },
};
