// A PostToolUse hook formats every source file after an Edit. Then the user memory and the project settings are
// changed through Bash, in separate turns.

import { bash, readEdit, sh } from '../rig/steps.js';
import { approving, json, lines, NO_DIFF } from '../rig/story-kit.js';
import { CONFIG } from '../rig/tree.js';

export default {
  project: 'styleguide',
  files: {
    'src/a.css': lines('a { color: red; }'),
    'src/b.css': lines('p { margin: 0; }   ', 'h1 { margin: 0; }\t'),
    'tools/format.sh': lines("sed -i 's/[[:space:]]*$//' src/*.css"),
    '.claude/settings.json': json({ permissions: { allow: ['Bash(ls:*)'] } }),
    [`${CONFIG}/CLAUDE.md`]: lines('# Me', '- Be brief.'),
  },
  settings: {
    hooks: {
      PostToolUse: [
        {
          matcher: 'Edit|Write',
          hooks: [{ type: 'command', command: 'cd "$CLAUDE_PROJECT_DIR" && sh tools/format.sh' }],
        },
      ],
    },
  },
  async play(s) {
    await s.start(NO_DIFF);
    await s.prompt('What colour are links?', bash('grep -rn color src'));
    await s.prompt('Make links blue', ...readEdit('src/a.css', 'red', 'blue'));
    await s.rewind('Make links blue');
    await approving(
      s,
      'Remember everywhere that I use tabs',
      sh`cat ~/.claude/CLAUDE.md && cat >> ~/.claude/CLAUDE.md <<'EOF'
- Indent with tabs.
EOF`,
    );
    await s.rewind('Remember everywhere that I use tabs');
    await approving(
      s,
      'Allow npm commands in this project',
      bash('cat .claude/settings.json'),
      sh`jq '.permissions.allow += ["Bash(npm:*)"]' .claude/settings.json > /tmp/settings.json && mv /tmp/settings.json .claude/settings.json`,
    );
    await s.rewind('Allow npm commands in this project');
    await s.prompt('What changed?', bash('git status --short'));
  },
};
