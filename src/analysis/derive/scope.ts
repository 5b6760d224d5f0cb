import type { Kind, Scope } from '../../model/change.js';
import { isWithin } from '../../model/paths.js';

const TEMP =
  /^(?:(?:\/private)?\/(?:tmp|var\/tmp|var\/folders)|\/dev|\/proc|\/run\/user|[A-Z]:\/(?:.*\/AppData\/Local\/|Windows\/)?Te?mp)(?:\/|$)/i;
const CLIENT = /^(?:\/home\/[^/]+|(?:[A-Z]:)?\/Users\/[^/]+|\/root)\/(?:\.claude(?:-[^/]+)?|\.config\/claude)(?=\/|$)/;
const ALWAYS_GENERATED = new Set(
  `node_modules .git .venv venv __pycache__ .pytest_cache .mypy_cache .ruff_cache .tox .nox .next .nuxt .svelte-kit
  .turbo .parcel-cache .cache .gradle .terraform .dart_tool .build _build .nyc_output htmlcov .coverage DerivedData
  .zig-cache .DS_Store`.split(/\s+/),
);
// Source folders have these names too, so they count only outside one.
const OFTEN_GENERATED = new Set(['dist', 'build', 'out', 'target', 'coverage', 'obj']);
const SOURCE_FOLDERS = new Set(['src', 'lib', 'app', 'internal', 'pkg', 'cmd']);
// Nothing makes these again.
const REPOSITORY = /\/\.git(?:$|\/(?:hooks|config|info|refs|objects)\b)/;
const RUNTIME_FILE = /\.(?:sock|pid)$/;
const GENERATED_ENDING = /\.(?:pyc|egg-info|tsbuildinfo)$/;

function isGenerated(relative: string, kind: Kind): boolean {
  // People keep files of their own in `bin` and `deps`, but what a tool puts there is its output.
  if (kind === 'tooling' && /\/bin\/[^/.]+(?:\.exe)?$|\/deps(?:\/|$)/.test(relative)) return true;
  if (kind === 'file-op' && REPOSITORY.test(relative)) return false;
  let inSource = false;
  for (const name of relative.split('/')) {
    if (ALWAYS_GENERATED.has(name) || GENERATED_ENDING.test(name) || (!inSource && OFTEN_GENERATED.has(name)))
      return true;
    inSource ||= SOURCE_FOLDERS.has(name);
  }
  return false;
}

export function scopeOf(path: string, kind: Kind, project: string, scratchpads: string[]): Scope {
  // A project may be the home folder, or lie inside a temp folder or the client's own: the narrower place wins.
  const client = CLIENT.exec(path)?.[0];
  const inProject = isWithin(project, path);
  if (scratchpads.some((folder) => isWithin(folder, path) && !isWithin(folder, project))) return 'scratch';
  if (client && !(inProject && isWithin(client, project))) return 'scratch';
  if (TEMP.test(path) && !(inProject && TEMP.test(project))) return 'scratch';
  if (RUNTIME_FILE.test(path)) return 'scratch';
  if (!inProject) return 'outside';
  return kind !== 'edit' && isGenerated(path.slice(project.length), kind) ? 'generated' : 'project';
}
