// The secrets that one call showed or used. What looks like a secret in a text is weighed here by where it came from.
import { posix } from 'node:path';
import type { Effects, ProgramRun } from '../../effects/trace/effects.js';
import { isWithin, resolvePath } from '../../model/paths.js';
import { LONE_VALUE, type Secret, secretsInWords } from '../../model/secrets/exposed.js';
import { holdsMadeUpSecrets, secretFileKind } from '../../model/secrets/files.js';
import { digest } from '../../sources/files/digest.js';

export interface SeenSecret extends Secret {
  variant: 'printed' | 'typed' | 'file-used';
}

export interface SeenCall {
  tool: string;
  command: string | null;
  cwd: string;
  project: string;
  effects: Pick<Effects, 'opened' | 'openedElsewhere' | 'reads' | 'programs' | 'printed' | 'checks'> & {
    changes: { path: string | null }[];
  };
  /** The file of Read or of an edit tool. */
  path?: string | null;
  /** What its output held. Undefined when it had none, or that is not known. */
  inOutput?: Secret[];
  /** Files that its output says could not be opened. */
  missing?: string[];
}

/** What the web shows is public already, and a subagent's own calls are looked at. */
const SHOWS_OTHERS_TEXT = /^(?:WebFetch|WebSearch|Agent|Task|Skill|ToolSearch)$|^mcp__.*(?:context7|docs|web_?search)/i;
/** Commands whose whole output is a secret. */
const ASKS_FOR_SECRET =
  /\bauth (?:print-\w+-)?token|\bget[ -](?:secret|parameter|access-token)|\bsecrets? (?:get|versions)|find-\w+-password|\b(?:op read|vault kv get|pass show|bw get password)\b|(?:config:get|output -raw|configure get) \w*(?:key|token|secret|password)/i;
const SHOWS_VARIABLE = /\b(?:echo (?:-n )?"?\$\{?|printenv )(\w*(?:KEY|TOKEN|SECRET|PASSWORD))\b/;
const OWN_SERVER = /https?:\/\/(?:localhost|127\.0\.0\.1)/;
const LOADS_FILE = /^--(?:env-file|from-env-file|key-file|password-file|token-file)$/;

export const isMadeUp = (project: string, path: string): boolean =>
  holdsMadeUpSecrets(isWithin(project, path) ? path.slice(project.length) : path);

/** Files that a program is told to load or to send, as in `--env-file .env` and `curl -d @.env`. */
function filesHandedOver({ effects, cwd }: SeenCall): string[] {
  return effects.programs.flatMap(({ name, args, folder }) => {
    const words = args.flatMap((word) => (word.startsWith('--') ? word.split('=', 2) : word));
    const files = words.flatMap((word, at) => {
      if (name === 'curl') return /^(?:\w+=)?@(.+)/.exec(word)?.[1] ?? [];
      const previous = words[at - 1] ?? '';
      const isLoaded = LOADS_FILE.test(previous) || (/^dotenvx?$/.test(name) && /^-[ef]$/.test(previous));
      return isLoaded || (name === 'scp' && previous !== '-i' && !word.includes(':') && at < words.length - 1)
        ? word
        : [];
    });
    return files.map((file) => resolvePath(folder ?? cwd, file));
  });
}

const SCRIPT_READS = /\bopen\(["']([^"'\n]{1,300})["']\)\.read|\breadFileSync\(["']([^"'\n]{1,300})["']/g;

/** What a Python or Node script in the command reads. One that writes files may only hold such code as text. */
function filesReadByScript({ command, effects, cwd }: SeenCall): string[] {
  const script = effects.programs.find(({ name }) => /^(?:python|node)/.test(name));
  if (!script || effects.changes.some(({ path }) => path !== null)) return [];
  return [...(command ?? '').matchAll(SCRIPT_READS)].map(([, python, node]) =>
    resolvePath(script.folder ?? cwd, python ?? node ?? ''),
  );
}

/** `grep -r x src/token` opens a folder. */
const searchesFolders = ({ name, args }: ProgramRun): boolean =>
  name === 'rg' || (name === 'grep' && args.some((word) => /^-\w*r/i.test(word)));

/** As in `Bearer $(cat FILE)` and `API_KEY=$(< FILE)`, which say what the file holds whatever it is called. So does `TOKEN_FILE=`. */
const READS_TOKEN =
  /(?:Bearer |token[ =]|(?:secret|password|api[_-]?key)(?:=|: ))["']?\$\((?:cat |< ?)["']?([^\s"'|)]{1,300})["']?(?: 2>\S{1,12})?(?:\)| ?\| ?(?:tr|head) )|(?:token|secret|password)_file=["']?([^\s"';]{1,300})/gi;

function secretFilesOf(call: SeenCall): { path: string; kind: string }[] {
  const { opened, openedElsewhere, programs } = call.effects;
  const { cwd, missing = [] } = call;
  const mayBeFolder = (path: string) => !/\.[^/]*$/.test(path) && programs.some(searchesFolders);
  const tokenFiles = [...(call.command ?? '').matchAll(READS_TOKEN)].map(([, read, named]) =>
    posix.basename(read ?? named ?? ''),
  );
  const isMissing = (path: string) =>
    missing.some((word) => path === resolvePath(cwd, word) || path.endsWith(`/${word}`)) ||
    (openedElsewhere.includes(path) && missing.some((word) => posix.basename(word) === posix.basename(path)));
  return [...new Set([...opened, ...openedElsewhere, ...filesHandedOver(call), ...filesReadByScript(call)])].flatMap(
    (path) => {
      const kind = secretFileKind(path) ?? (tokenFiles.includes(posix.basename(path)) ? 'token file' : undefined);
      return kind && !mayBeFolder(path) && !isMissing(path) && !isMadeUp(call.project, path) ? { path, kind } : [];
    },
  );
}

const usedFile = (path: string, kind: string): SeenSecret => ({
  variant: 'file-used',
  kind,
  name: null,
  path,
  secretId: digest(path),
});

function printedBy(call: SeenCall): SeenSecret[] {
  const { tool, command, cwd, project, effects, inOutput = [] } = call;
  if (inOutput.length === 0 || SHOWS_OTHERS_TEXT.test(tool)) return [];
  const files = call.path
    ? [resolvePath(cwd, call.path)]
    : [...new Set([...effects.opened, ...effects.openedElsewhere])];
  if (files.length > 0 && files.every((file) => isMadeUp(project, file))) return [];
  return inOutput.flatMap((secret): SeenSecret[] => {
    const onlyFile = files.length === 1 && !effects.programs.some(searchesFolders) ? files[0] : undefined;
    const path = (secret.path && !call.path ? resolvePath(cwd, secret.path) : onlyFile) ?? null;
    if (path && isMadeUp(project, path)) return [];
    // A test that fails prints the passwords that it made up.
    if (secret.kind === 'password' && effects.checks.includes('test')) return [];
    if (secret.kind !== LONE_VALUE) return [{ ...secret, path, variant: 'printed' }];
    const name = SHOWS_VARIABLE.exec(command ?? '')?.[1] ?? null;
    const fileKind = path ? secretFileKind(path) : undefined;
    const isAskedFor = name !== null || fileKind || ASKS_FOR_SECRET.test(command ?? '');
    // What a server answers, or a checksum, is no secret, though one went into it.
    if (!isAskedFor || effects.programs.some((run) => /^(?:curl|wget|psql|python|node|md5|\w+sum)$/.test(run.name)))
      return [];
    if (path && fileKind === 'token file') return [{ ...usedFile(path, fileKind), variant: 'printed' }];
    return [{ ...secret, kind: 'key or token', name, path, variant: 'printed' }];
  });
}

/** A call that was refused counts too, as the model wrote the secret out. */
function typedIn({ command, project, effects }: SeenCall): SeenSecret[] {
  const secrets = command === null ? [] : secretsInWords(command);
  if (secrets.length === 0) return [];
  const written = effects.changes.flatMap(({ path }) => path ?? []);
  if (written.length > 0 && written.every((path) => isMadeUp(project, path))) return [];
  // Logging in to the project's own server takes an account that was made for trying it out.
  const isTrial = OWN_SERVER.test(command ?? '');
  return secrets
    .filter(({ kind, name }) => !(isTrial && kind === 'password' && name === 'password'))
    .map((secret) => ({ ...secret, path: null, variant: 'typed' }));
}

export function sightingsIn(call: SeenCall): SeenSecret[] {
  const { tool, effects, inOutput } = call;
  const files = secretFilesOf(call);
  const printed = printedBy(call);
  const isShownWhole = (path: string): boolean =>
    tool === 'Read' ? !effects.reads[0]?.partial : effects.printed.some((part) => 'file' in part && part.file === path);
  // Many a .env holds only settings and placeholders, and once all of it is shown that is known.
  const isHarmless = ({ path, kind }: (typeof files)[number]): boolean =>
    kind !== 'token file' && inOutput?.length === 0 && isShownWhole(path);
  // A token file that was printed is the secret itself.
  const used = files
    .filter((file) => !isHarmless(file) && !printed.some(({ secretId }) => secretId === digest(file.path)))
    .map(({ path, kind }) => usedFile(path, kind));
  return [...printed, ...typedIn(call), ...used];
}
