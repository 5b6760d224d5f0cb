// Finds what a program or a task does that no file restore takes back.
import { isWithin } from '../../model/paths.js';
import type { Call } from '../shell/call.js';
import { byName } from '../shell/tables.js';
import { LOSSES, type Loss, type LossAct } from '../trace/effects.js';
import { readable, spelled, UNKNOWN } from '../trace/text.js';
import { databases } from './databases.js';
import type { Language, LossEntry } from './entry.js';
import { hasOption, isForm, LONGEST_WORD } from './forms.js';
import { infrastructure } from './infrastructure.js';
import { releases } from './releases.js';
import { destructionsIn } from './statements.js';

const ENTRIES = byName(databases, infrastructure, releases);

const REHEARSALS = ['--dry-run', '-dry-run', '--help', '-help', '--what-if'];
const SCRATCH =
  /(?<![a-z])(?:tests?|testing|testdb|e2e|te?mp|scratch|throwaway)(?![a-z])|:memory:|\/scratchpad\/|\/var\/folders\//i;
const NOT_PUBLIC = /(?<![a-z])(?:staging|preview|dev|development|test|testpypi|local|localhost)(?![a-z])|127\.0\.0\.1/;
const PRODUCTION = /(?<![a-z]|non-?|pre-?)prod(?:uction)?(?![a-z])/i;
/** Variables that say which database or which stage is meant. */
const TARGET_VARIABLE = /_ENV$|^(?:ENV|STAGE|PGDATABASE|AWS_PROFILE)$|(?:DATABASE|DB)_(?:URL|NAME)$/;
/** Options whose value names the stage or the registry, where a package's own name might mislead. */
const STAGE_OPTION =
  /(?:^| )(?:-[aedrPc]|--(?:env|environment|stage|app|branch|project|config|registry|repository(?:-url)?|index|publish-url))[ =](\S+)|(?:^| )((?:localhost|127\.0\.0\.1)\S*)/g;
/** A user called `test`, or statements kept in /tmp, say nothing about the database. */
const NOT_THE_TARGET = /(?:^| )(?:-[Uu]|--user(?:name)?|--password)[ =]?\S+| -p\S+|\/\/[^\s/@]*@|\S+\.sql\b/g;
const MOST_LOSSES = 50;
const STATEMENTS_SHOWN = 2;

export function noteLoss({ trace }: Call, loss: Loss, what: string, isGuess = false): void {
  const { reach, effects, suspects } = trace;
  // A script has branches for many uses, and its text does not say which was wanted.
  if (reach.isFromDisk && reach.isInBranch) return;
  if (effects.losses.length >= MOST_LOSSES || effects.losses.some((other) => other.what === what)) return;
  const isSure = !isGuess && !reach.isInDoubt && !reach.isInBranch && !reach.isFromDisk;
  const act: LossAct = { loss, what, evidence: isSure ? 'inferred' : 'possible' };
  effects.losses.push(act);
  suspects.noteLoss(act);
}

/** The words of the command that can name what it works on, with the variables that can. */
function targetOf({ shell }: Call, args: string[]): string {
  const variables = [...shell.variables.keys()].filter((name) => TARGET_VARIABLE.test(name));
  const words = [...args.filter((word) => !/\s/.test(word)), ...variables.map((name) => shell.assigned(name) ?? '')];
  return words
    .map((word) => word.slice(0, LONGEST_WORD))
    .join(' ')
    .replace(NOT_THE_TARGET, ' ');
}

const isScratch = (target: string): boolean => SCRATCH.test(target) && !PRODUCTION.test(target);

/** Data for tests is made to be thrown away, and a deploy to a stage on the way is no release. */
function isRoutine(name: string, loss: Loss, target: string): boolean {
  if (loss === 'publish')
    return [...target.matchAll(STAGE_OPTION)].some(([, stage, host]) => NOT_PUBLIC.test(stage ?? host ?? ''));
  return (loss === 'database' || /^(?:docker|podman|kind|k3d)/.test(name)) && isScratch(target);
}

function lossOf(call: Call, entry: LossEntry, args: string[]): Loss | undefined {
  const isAmong = (forms: string[] = []): boolean => forms.some((form) => isForm(form, args));
  const loss = LOSSES.find((each) => isAmong(entry[each]));
  if (isAmong(entry.applies) && call.trace.setting.clues?.service === 'destroyed') return 'infrastructure';
  return loss ?? (isAmong(entry.production) && PRODUCTION.test(targetOf(call, args)) ? 'publish' : undefined);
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
  const files = args.flatMap((word) => /([^\s=]+\.(?:sql|js))$/.exec(word.slice(-LONGEST_WORD))?.[1] ?? []);
  const texts = [shell.stdin.text, ...files.map((file) => trace.files.contentOf(shell.resolve(file)))];
  const input = texts.filter((text) => text !== UNKNOWN).join('\n;');
  trace.budget.spend(input.length);
  return input;
}

/** SQLite's file as the project would name it, so that a project that lies in /tmp is not taken for scratch. */
function databaseFile({ shell, trace }: Call, args: string[]): string {
  const word = args.find((each) => !each.startsWith('-')) ?? ':memory:';
  const { cwd, project = cwd } = trace.setting;
  const path = shell.resolve(word);
  return isWithin(project, path) ? path.slice(project.length + 1) : path;
}

/** The statements of one run are one finding, since a script may drop a hundred tables. */
function noteStatements(call: Call, name: string, args: string[], language: Language): void {
  const file = /^(?:sqlite3|duckdb)$/.test(name) ? databaseFile(call, args) : undefined;
  const input = language === 'http' ? '' : inputOf(call, args);
  const found = destructionsIn(language, args, input);
  const loss = found[0]?.loss;
  if (!loss || isRoutine(name, loss, file ?? targetOf(call, args))) return;
  const said = found.slice(0, STATEMENTS_SHOWN).map(({ statement }) => readable(statement));
  if (found.length > said.length) said.push(`${found.length - said.length} more`);
  noteLoss(call, loss, `${said.join('; ')} (${spelled(file ? [name, file] : [name])})`);
}

/** Returns whether the program is in the tables. */
export function noteLosses(call: Call, name = call.name, args = call.args): boolean {
  const entry = ENTRIES.get(name);
  if (!entry) return false;
  const asksForHelp = args[0] === 'help' || ['help', '-h', '--version'].includes(args.at(-1) ?? '');
  if (asksForHelp || hasOption(args, [...REHEARSALS, ...(entry.unless ?? [])])) return true;
  const loss = lossOf(call, entry, args);
  if (loss && !isRoutine(name, loss, targetOf(call, args))) noteLoss(call, loss, spelled([name, ...verbFirst(args)]));
  if (entry.speaks) noteStatements(call, name, args, entry.speaks);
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
  if (!isScratch(targetOf(call, [name, ...args]))) noteLoss(call, loss, spelled(words), true);
}

const REMAKEABLE = /node_modules|cache|(?:^|\/)\.?(?:dist|build|target|next|venv|logs?)(?:\/|$)/i;

/** No checkpoint and no snapshot reaches another machine, so a folder that is removed there is gone. */
export function noteRemoteRemoval(call: Call): void {
  const options = call.options();
  if (call.name !== 'rm' || !options.has('-r', '-R', '--recursive')) return;
  const mayMatter = (word: string): boolean => !isScratch(call.shell.resolve(word)) && !REMAKEABLE.test(word);
  if (options.operands.some(mayMatter)) noteLoss(call, 'storage', spelled(call.words));
}
