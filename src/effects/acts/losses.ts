// Finds what a program or a task does that no file restore takes back.
import type { Call } from '../shell/call.js';
import { byName } from '../shell/tables.js';
import { LOSSES, type Loss } from '../trace/effects.js';
import { readable, spelled, UNKNOWN } from '../trace/text.js';
import { databases } from './databases.js';
import type { LossEntry } from './entry.js';
import { hasOption, isForm } from './forms.js';
import { infrastructure } from './infrastructure.js';
import { releases } from './releases.js';
import { destructionsIn } from './statements.js';

const ENTRIES = byName(databases, infrastructure, releases);

const REHEARSALS = ['--dry-run', '-dry-run', '--help', '-help', '--what-if'];
const SCRATCH = /(?<![a-z])(?:tests?|testing|testdb|e2e|te?mp|scratch|throwaway)(?![a-z])|:memory:|\/scratchpad\//i;
const NOT_PUBLIC = /(?<![a-z])(?:staging|preview|dev|development|test|testpypi|local|localhost)(?![a-z])|127\.0\.0\.1/;
const PRODUCTION = /(?<![a-z]|non-?|pre-?)prod(?:uction)?(?![a-z])/i;
/** Variables that say which database or which stage is meant. */
const TARGET_VARIABLE = /_ENV$|^(?:ENV|STAGE|PGDATABASE|AWS_PROFILE)$|(?:DATABASE|DB)_(?:URL|NAME)$/;
/** Options whose value names the stage or the registry, where a package's own name might mislead. */
const STAGE_OPTION =
  /(?:^| )(?:-[aedrPc]|--(?:env|environment|stage|app|branch|project|config|registry|repository(?:-url)?|index|publish-url))[ =](\S+)|(?:^| )((?:localhost|127\.0\.0\.1)\S*)/g;
/** A user called `test`, or statements kept in /tmp, say nothing about the database. */
const NOT_THE_TARGET = /(?:^| )(?:-[Uu]|--user(?:name)?|--password)[ =]?\S+|\/\/[^\s/@]*@|\S+\.sql\b/g;
const MOST_LOSSES = 50;

function note({ trace }: Call, loss: Loss, what: string, isGuess = false): void {
  const { reach, effects, suspects } = trace;
  // A script has branches for many uses, and its text does not say which was wanted.
  if (reach.isFromDisk && reach.isInBranch) return;
  if (effects.losses.length >= MOST_LOSSES || effects.losses.some((other) => other.what === what)) return;
  const isSure = !isGuess && !reach.isInDoubt && !reach.isFromDisk;
  const act = { loss, what, evidence: isSure ? ('inferred' as const) : ('possible' as const) };
  effects.losses.push(act);
  suspects.noteLoss(act);
}

/** The words of the command that can name what it works on, with the variables that can. */
function targetOf({ shell }: Call, args: string[]): string {
  const variables = [...shell.variables.keys()].filter((name) => TARGET_VARIABLE.test(name));
  const words = [...args.filter((word) => !/\s/.test(word)), ...variables.map((name) => shell.assigned(name))];
  return words.join(' ').replace(NOT_THE_TARGET, ' ');
}

const isScratch = (target: string): boolean => SCRATCH.test(target) && !PRODUCTION.test(target);

/** Data for tests is made to be thrown away, and a deploy to a stage on the way is no release. */
function isRoutine(name: string, loss: Loss, target: string): boolean {
  if (loss === 'publish')
    return [...target.matchAll(STAGE_OPTION)].some(([, stage, host]) => NOT_PUBLIC.test(stage ?? host ?? ''));
  return (loss === 'database' || /^(?:docker|podman|kind|k3d)/.test(name)) && isScratch(target);
}

function lossOf(entry: LossEntry, args: string[], target: string): Loss | undefined {
  const isAmong = (forms: string[] = []): boolean => forms.some((form) => isForm(form, args));
  const loss = LOSSES.find((each) => isAmong(entry[each]));
  return loss ?? (isAmong(entry.production) && PRODUCTION.test(target) ? 'publish' : undefined);
}

/** Options that only say where to work would push the verb out of a narrow column, so they go last. */
const PLACE_OPTION = /^(?:-[nfp]|-chdir|--(?:context|kubeconfig|namespace|profile|region|project|file|env-file))(=|$)/;

function verbFirst(args: string[]): string[] {
  const start = args[0] === 'compose' ? 1 : 0;
  let end = start;
  for (let option = PLACE_OPTION.exec(args[end] ?? ''); option; option = PLACE_OPTION.exec(args[end] ?? ''))
    end += option[1] ? 1 : 2;
  return [...args.slice(0, start), ...args.slice(end), ...args.slice(start, end)];
}

/** Its stdin, and the files of statements that the command or the session wrote. */
function inputOf({ shell, trace }: Call, args: string[]): string {
  const files = args.flatMap((word) => /([^\s=]+\.(?:sql|js))$/.exec(word.slice(-300))?.[1] ?? []);
  const texts = [shell.stdin.text, ...files.map((file) => trace.files.contentOf(shell.resolve(file)))];
  const input = texts.filter((text) => text !== UNKNOWN).join('\n;');
  trace.budget.spend(input.length);
  return input;
}

/** Returns whether the program is in the tables. */
export function noteLosses(call: Call, name = call.name, args = call.args): boolean {
  const entry = ENTRIES.get(name);
  if (!entry) return false;
  const asksForHelp = args[0] === 'help' || ['help', '-h'].includes(args.at(-1) ?? '');
  if (asksForHelp || hasOption(args, [...REHEARSALS, ...(entry.unless ?? [])])) return true;
  // SQLite's file is often named from a folder that the command went to.
  const isFile = /^(?:sqlite3|duckdb)$/.test(name);
  const file = args.find((word) => !/^-|\s/.test(word));
  if (isFile && file === undefined) return true;
  const isInTemp = isFile && /^(?:\/private)?\/(?:tmp|var\/folders)\//.test(call.shell.resolve(file ?? ''));
  const target = targetOf(call, args);

  const loss = lossOf(entry, args, target);
  if (loss && !isRoutine(name, loss, target)) note(call, loss, spelled([name, ...verbFirst(args)]));
  if (!entry.speaks || isInTemp) return true;
  for (const { loss, statement } of destructionsIn(entry.speaks, args, inputOf(call, args))) {
    if (isRoutine(name, loss, `${target} ${statement}`)) continue;
    note(call, loss, `${readable(statement)} (${isFile ? `${name} ${spelled([file ?? ''])}` : name})`);
  }
  return true;
}

const DATABASE = '(?:db|database|schema|migrate|migration|prisma|supabase)';
const WIPE = '(?:reset|drop|wipe|nuke|truncate|fresh)';
const NAMED_LOSSES: [Loss, RegExp][] = [
  ['database', new RegExp(`(?:^| )(?:${DATABASE} ${WIPE}|${WIPE} ?${DATABASE})(?: |$)`)],
  ['infrastructure', /^(?:(?:infra|tf|terraform|cdk|stack) destroy|destroy(?:$| (?:infra|prod)))/],
  ['publish', /^(?:deploy|release|publish)(?: sh)? (?:to |env )?prod(?:uction)?$|^prod(?:uction)? deploy$/],
];

/** For a task or a script whose text does not show what it does. Its name may, as `db:reset` does. */
export function guessLosses(call: Call, name: string, args: string[], words: string[]): void {
  if (hasOption(args, REHEARSALS)) return;
  // A runner's arguments may begin with the task's own name.
  const line = [name.replace(/^.*\/|\.\w{2,3}$/g, ''), ...args.filter((word) => word !== name)].join(' ').toLowerCase();
  const said = line.replace(/[\s:_=-]+/g, ' ');
  const loss = NAMED_LOSSES.find(([, pattern]) => pattern.test(said))?.[0];
  if (!loss || call.trace.effects.losses.some((act) => act.loss === loss)) return;
  if (!isScratch(targetOf(call, [name, ...args]))) note(call, loss, spelled(words), true);
}

const REMAKEABLE = /node_modules|cache|(?:^|\/)\.?(?:dist|build|target|next|venv|logs?)(?:\/|$)/i;

/** No checkpoint and no snapshot reaches another machine, so a folder that is removed there is gone. */
export function noteRemoteRemoval(call: Call): void {
  const options = call.options();
  if (call.name !== 'rm' || !options.has('-r', '-R', '--recursive')) return;
  const mayMatter = (word: string): boolean => !isScratch(call.shell.resolve(word)) && !REMAKEABLE.test(word);
  if (options.operands.some(mayMatter)) note(call, 'storage', spelled(call.words));
}
