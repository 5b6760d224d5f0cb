// Whether a change to a path can matter to a verdict.
import { isGeneratedPlace, isToolsOwnPlace, type Kind, type Scope } from '../model/change.js';
import { isWithin } from '../model/paths.js';

const TEMP =
  /^(?:(?:\/private)?\/(?:tmp|var\/tmp|var\/folders)|\/dev|\/proc|\/run\/user|[A-Z]:\/(?:.*\/AppData\/Local\/|Windows\/)?Te?mp)(?:\/|$)/i;
const CONFIG_FOLDER =
  /^(?:\/home\/[^/]+|(?:[A-Z]:)?\/Users\/[^/]+|\/root)\/(?:\.claude(?:-[^/]+)?|\.config\/claude)(?=\/|$)/;
/** What people write in Claude Code's config folder. The rest of it is Claude Code's working files. */
const OWN_CONFIG =
  /^(?:$|\/\*|\/(?:CLAUDE(?:\.local)?\.md|settings(?:\.local)?\.json|keybindings\.json|statusline[^/]*)$|\/(?:agents|commands|hooks|output-styles|rules|skills)(?:\/|$))/;
// Nothing makes these again.
const REPOSITORY = /\/\.git(?:$|\/(?:hooks|config|info|refs|objects)\b)/;
const RUNTIME_FILE = /\.(?:sock|pid)$/;
const TEST_REPORT =
  /^(?:\.coverage(?:\..+)?|(?:c|cover|coverage|profile)(?:[._-][\w.-]+)?\.(?:out|cov)|coverage\.(?:xml|json|html|txt|info)|lcov\.info|junit\.xml|(?:cpu|mem)\.p?prof)$/;
const TOOL_OUTPUT = /\/bin\/[^/.]+(?:\.exe)?$|\/deps(?:\/|$)|\/a\.out$|\.(?:o|obj|class|exe|dll|so|dylib|test)$/;
const COMPILERS = new Set(['go', 'cc', 'gcc', 'g++', 'c++', 'clang', 'clang++', 'rustc', 'swiftc', 'zig']);
const NAME_OF_PROGRAM = /\/(?!vendor$)[^/.*]+$/;

export const isTemporary = (path: string): boolean => TEMP.test(path);

/** `inside` is what follows the config folder in a path. */
export const isOwnConfig = (inside: string): boolean => OWN_CONFIG.test(inside);

export interface SessionFolders {
  /** The repository in which Claude Code was started, or else that folder. */
  project: string;
  /** The folders that the session made its own: by starting there, with /cd or by entering a worktree. */
  movedTo?: string[];
  /** The folders that Claude Code gave the session for its working files. */
  scratchpads: string[];
}

export interface ChangeMethod {
  kind: Kind;
  method: string;
  /** Whether the path names one file. */
  isFile: boolean;
  /** It is known that someone keeps the file: git does not ignore it, or the recorder watches it. */
  isKept?: boolean;
}

/** `relative` starts with a slash. */
function isGenerated(relative: string, { kind, method, isFile, isKept }: ChangeMethod): boolean {
  const names = relative.split('/');
  if (TEST_REPORT.test(names.at(-1) ?? '')) return true;
  // Whoever edits a file means to keep it, wherever it lies.
  if (kind === 'edit') return false;
  if (kind === 'file-op' && REPOSITORY.test(relative)) return false;
  // People keep files of their own in `bin` and `deps`, but what a tool other than git puts there is its output.
  if (kind === 'tooling' && method !== 'git' && TOOL_OUTPUT.test(relative)) return true;
  if (kind === 'tooling' && isFile && COMPILERS.has(method) && NAME_OF_PROGRAM.test(relative)) return true;
  return isKept ? isToolsOwnPlace(names) : isGeneratedPlace(names);
}

export function scopeOf(path: string, cause: ChangeMethod, places: SessionFolders): Scope {
  const { scratchpads } = places;
  const project = places.movedTo?.findLast((folder) => isWithin(folder, path)) ?? places.project;
  // A project may be the home folder, or lie inside a temp folder or the config folder: the narrower place wins.
  const isInProject = isWithin(project, path);
  if (!isInProject && cause.isKept) return 'outside';
  if (scratchpads.some((folder) => isWithin(folder, path) && !isWithin(folder, project))) return 'scratch';
  const config = CONFIG_FOLDER.exec(path)?.[0];
  if (config && !(isInProject && isWithin(config, project)) && !OWN_CONFIG.test(path.slice(config.length)))
    return 'scratch';
  if (TEMP.test(path) && !(isInProject && TEMP.test(project))) return 'scratch';
  if (RUNTIME_FILE.test(path)) return 'scratch';
  if (!isInProject) return 'outside';
  return isGenerated(path.slice(project.length), cause) ? 'generated' : 'project';
}
