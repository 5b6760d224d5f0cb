// What the statements that a client is given destroy. Strings and comments in them are only data.
import type { Loss } from '../trace/effects.js';
import type { Language } from './entry.js';

interface Destruction {
  loss: Loss;
  statement: string;
}

const SQL_STRING_OR_COMMENT = /'[^']*(?:'|$)|--[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|^[ \t]*[\\.][a-z][^\n]*/gm;
const FUNCTION_BODY = /\bAS\s+(\$\w{0,20}\$)[\s\S]*?(?:\1|$)/gi;
const DESTRUCTIVE_SQL = [
  /^DROP (?:TABLE|DATABASE|SCHEMA|KEYSPACE|OWNED BY) (?:IF EXISTS )?(\S+)/i,
  /^TRUNCATE (?:TABLE )?(\S+)/i,
  /^DELETE FROM (\S+)(?: WHERE (?:true|1|1 ?= ?1))?(?: RETURNING .*)?$/i,
  /^ALTER TABLE (?:IF EXISTS |ONLY )?(\S+) (?:.{1,500}, ?)?DROP (?!CONSTRAINT|INDEX|KEY|PRIMARY|FOREIGN|CHECK)\S/i,
];
/** A block that goes through all tables builds each statement as a string. */
const BUILT_STATEMENT = /\bEXECUTE\s+(?:format\s*\(\s*)?'(DROP TABLE|TRUNCATE)\b/i;
/** A table such as `test_results` holds real data, and a database called `test_shop` does not. */
const SCRATCH_NAME =
  /^\w+ (?:(?:DATABASE|SCHEMA) [^,]*(?<![a-z])(?:test(?:db)?|e2e)(?![a-z])|[^,]*(?<![a-z])(?:te?mp|scratch|test(?=_table|\d*\W*$))(?![a-z]))[^,]*$/i;
const MADE = /^CREATE (?:TEMP\w* )?(?:TABLE|DATABASE|SCHEMA) (?!IF )([^\s(]+)/i;
const RENAMED = /^ALTER TABLE (\S+) RENAME TO (\S+)/i;

function inSql(text: string): string[] {
  const run = text.replace(FUNCTION_BODY, '');
  const bare = run.replace(SQL_STRING_OR_COMMENT, (part) => (part[0] === "'" ? "''" : ' '));
  let found: { statement: string; name: string }[] = [];
  let beforeTransaction = 0;
  const made = new Set<string | undefined>();
  for (const part of bare.split(';')) {
    const statement = part.trim().replace(/\s+/g, ' ');
    if (/^(?:BEGIN|START TRANSACTION|COMMIT)\b/i.test(statement)) beforeTransaction = found.length;
    if (/^ROLLBACK$/i.test(statement)) found = found.slice(0, beforeTransaction);
    made.add(MADE.exec(statement)?.[1]);
    // A table is altered in SQLite by filling a new one, dropping the old one and taking its name.
    const [, copy, original] = RENAMED.exec(statement) ?? [];
    if (copy && made.has(copy) && found.at(-1)?.name === original) found.pop();
    const name = DESTRUCTIVE_SQL.map((pattern) => pattern.exec(statement)?.[1]).find(Boolean);
    if (name && !made.has(name)) found.push({ statement, name });
  }
  const built = BUILT_STATEMENT.exec(run)?.[1];
  const statements = found.map(({ statement }) => statement).filter((each) => !SCRATCH_NAME.test(each.slice(0, 200)));
  return built ? [...statements, `${built} …`] : statements;
}

const MONGO_DROP =
  /\bdb(?:\.\w+(?:\([^()]{0,100}\))?|\[[^\]]{1,100}\]){0,3}\.(?:(?:dropDatabase|drop)\(\)|(?:deleteMany|remove)\(\s*(?:\{\s*\})?\s*\))/g;

/** In the console of Django, Rails or Laravel: every row of a model. */
const EMPTIED_MODEL = /\b[A-Z]\w{0,60}(?:\.objects\.all\(\)\.delete\(\)|\.(?:delete|destroy)_all\b|::truncate\(\))/g;

/** Requests whose address says what they remove. Most others that use DELETE only try out the project's own server. */
const DELETED_ADDRESSES: [Loss, RegExp][] = [
  ['repository', /^(?:https:\/\/api\.github\.com)?\/?repos\/[^/]+\/[^/]+(?:\/releases\/[^/]+)?\/?$/],
  ['repository', /^https:\/\/gitlab[^/]*\/api\/v4\/projects\/[^/]+$/],
  ['database', /:9200\/[^/_][^/]*$|:6333\/collections\/[^/]+$/],
  ['infrastructure', /^https:\/\/api\.(?:cloudflare\.com|digitalocean\.com|hetzner\.cloud|vercel\.com|heroku\.com)\//],
];
const DELETING_MUTATION = /\bmutation\b[^{]{0,200}\{\s*((?:volume|project|service|environment)Delete)\b/;

function inRequest(args: string[]): Destruction[] {
  const mutation = args.map((word) => DELETING_MUTATION.exec(word)?.[1]).find(Boolean);
  if (mutation && args.some((word) => word.includes('railway')))
    return [{ loss: mutation === 'volumeDelete' ? 'storage' : 'infrastructure', statement: mutation }];
  if (!args.some((word) => /^(?:-X|--(?:method|request)=)?DELETE$/.test(word))) return [];
  return args.flatMap((word) => {
    const loss = DELETED_ADDRESSES.find(([, pattern]) => pattern.test(word))?.[0];
    return loss ? { loss, statement: `DELETE ${word.split('?')[0]}` } : [];
  });
}

/** A statement may be joined to its option, as in `--command=DROP TABLE a`. */
const withoutOption = (word: string): string => word.replace(/^--[\w-]+=|^-[ce](?=\w+ )/, '');

export function destructionsIn(language: Language, args: string[], input: string): Destruction[] {
  if (language === 'http') return inRequest(args);
  const texts = [...args.map(withoutOption), input];
  const sql = () => inSql(texts.filter((text) => /\s/.test(text)).join('\n;'));
  const statements = {
    sql,
    // The same programs also open a SQL prompt.
    orm: () => [...sql(), ...texts.flatMap((text) => text.match(EMPTIED_MODEL) ?? [])],
    redis: () => texts.flatMap((text) => text.match(/^flush(?:all|db)\b/gim) ?? []),
    mongo: () => texts.flatMap((text) => text.replace(/^[ \t]*\/\/.*/gm, '').match(MONGO_DROP) ?? []),
  }[language]();
  return statements.map((statement) => ({ loss: 'database', statement }));
}
