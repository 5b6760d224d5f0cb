// The secrets in a text that are worth rotating, each by its kind and its name.
import { createHash } from 'node:crypto';
import { findAssigned } from './assignments.js';
import { findInCommands } from './commands.js';
import { secretKindOf } from './names.js';
import { findInPhrases } from './phrases.js';
import { isPlaceholder, isRandom } from './placeholders.js';
import { findPrivateKeys } from './private-keys.js';
import { SECRET_USES } from './programs.js';
import { suspectLinesOfOutput, suspectLinesOfWords } from './signs.js';
import type { NamedSpan, TextSpan } from './span.js';
import { findTokens, vendorOf } from './tokens.js';
import { findInUrls } from './urls.js';

export interface Secret {
  /** Such as `GitHub token` or `password`. */
  kind: string;
  /** The variable, the host or the program that it was given to. */
  name: string | null;
  /** The same wherever the secret is seen again. */
  secretId: string;
  /** The file that a search printed before the line. */
  path: string | null;
}

/** Only `valuesIn` lets a value leave this file, so that none is stored by mistake. */
type SecretWithValue = Secret & { value: string };

/** A value with what stands around it on its line. */
interface Candidate {
  value: string;
  before: string;
  after: string;
  name?: string;
}

type Judged = Pick<Secret, 'kind' | 'name'> | undefined;

const CONTEXT_LENGTH = 200;
const MOST_SECRETS = 100;
const NAME_BEFORE = /([A-Za-z_][\w-]{1,80})\\?["']?\]?(?: {0,4}(?:=>|:=|[:=])| ) {0,4}\\?["'`]?$/;
const FILE_BEFORE = /^((?:[\w.~-]{0,80}\/){0,20}[\w-]{0,80}\.[\w.-]{1,30})(?::|-\d+-)/;
/** Keys that are meant for browsers, and tokens that only mark a place or a request. */
const HARMLESS_WORD =
  /\b(?:public|publishable|anon|site ?key|[cx]srf\w*|page|next|cursor|continuation|sync|resume|lease|invite|idempot\w+|hash|hashed|sha\d+)\b|^gpg key$|^client (?:request )?token$/;
/** By whole words, since `PAGERDUTY_TOKEN` and `RSYNC_PASSWORD` are secrets. */
const isHarmlessName = (name: string | null): boolean =>
  HARMLESS_WORD.test((name ?? '').replace(/(?<=[a-z])(?=[A-Z])|[_-]+/g, ' ').toLowerCase());
const LOCAL_HOST = /^(?:[\w-]+|127\.0\.0\.1|0\.0\.0\.0|host\.docker\.internal)$/;

function nameOf({ before, name: given }: Candidate): string | null {
  if (given) return given.replace(/^-+/, '');
  const name = NAME_BEFORE.exec(before)?.[1];
  // In a sentence, the word before it is no name.
  if (name && /^[a-z]+$/i.test(name) && before.endsWith(`${name} `) && !before.endsWith(`-${name} `)) return null;
  return name && (secretKindOf(name) || /^[A-Z]+(?:_[A-Z\d]+)+$/.test(name)) ? name : null;
}

/** The samples of jwt.io and Supabase, keys for browsers, and tokens that are over within a day need no rotating. */
function isHarmlessWebToken(token: string): boolean {
  const [, claims = '', signature = ''] = token.split('.');
  const text = Buffer.from(claims, 'base64url').toString();
  const time = (claim: string): number => Number(new RegExp(`"${claim}": ?(\\d+)`).exec(text)?.[1]);
  const lifetime = time('exp') - (time('iat') || time('nbf'));
  return signature.length < 20 || lifetime <= 86_400 || /"1234567890"|supabase-demo|"role": ?"anon"/.test(text);
}

function asToken(found: Candidate): Judged {
  const { vendor, body } = vendorOf(found.value);
  if (!isRandom(body) || /Credential=$|AccessKeyId=$/.test(found.before)) return;
  // Firebase's settings for a web app are sent to every visitor.
  if (vendor === 'Google' && found.after.includes('authDomain')) return;
  if (vendor !== 'JSON Web Token') return { kind: `${vendor} token`, name: nameOf(found) };
  return isHarmlessWebToken(found.value) ? undefined : { kind: vendor, name: nameOf(found) };
}

function asPartOfUrl(found: Candidate): Judged {
  const { value, before, after } = found;
  if (/(?:slack|discord(?:app)?)\.com\/\S*$/.test(before) && isRandom(value.slice(-24)))
    return { kind: 'webhook URL', name: null };
  const host = /^@([\w.-]+)/.exec(after)?.[1];
  const [start = '', user] = /\w+:\/\/([^\s/:]*):$/.exec(before) ?? [];
  if (!host || !start || value === user || value.length < 5 || /example\.|^host(?:name)?$/.test(host)) return;
  // A database on the same machine usually has a password that the project itself gives away.
  if (LOCAL_HOST.test(host) && !(/\d/.test(value) && value.length >= 10)) return;
  return { kind: 'password', name: nameOf({ ...found, before: before.slice(0, -start.length) }) ?? host };
}

const looksChosen = (value: string): boolean => value.length >= 6 && /[\d!@#%^&*]/.test(value) && !/[\s([]/.test(value);

function asAssigned(found: Candidate): Judged {
  const { value, before } = found;
  const name = nameOf(found);
  if (!name || /^(?:pk_|phc_|sha\d|[a-z]+:\/\/)|[\s([]|^[\w-]+(?:\.[a-z_]\w*)+$/i.test(value)) return;
  // A checksum of a secret, and the address of a token on a blockchain.
  if (/checksum\/\S+ $/.test(before) || /^0x[\da-f]{40}$/i.test(value)) return;
  const isVariable = name === name.toUpperCase() && /\w=["']?$/.test(before);
  if (/pass(?:word|wd|phrase)$/i.test(name) || /(?:PASS|PWD?|^[Pp]wd|db_pass)$/.test(name)) {
    // In code, a bare word is a variable, and a quoted word is a label.
    const isWord = isVariable && /_|.PASS/.test(name) && /^[\w-]{8,}$/.test(value);
    return isWord || (looksChosen(value) && !/^(?:Vec|&)|^[a-z]+(?:_[a-z]+|[A-Z][a-z]+)+_?\d?$/.test(value))
      ? { kind: 'password', name }
      : undefined;
  }
  const isChosenKey = isVariable && /(?:SECRET|TOKEN|API_?KEY)$/.test(name) && value.length >= 12 && looksChosen(value);
  return isRandom(value) || isChosenKey ? { kind: 'key or token', name } : undefined;
}

function asPhrase({ value, before }: Candidate): Judged {
  if (/Cookie/i.test(before)) return;
  if (/PASS(?:WORD)?=["']?$/.test(before)) return { kind: 'password', name: NAME_BEFORE.exec(before)?.[1] ?? null };
  if (/(?:password|passphrase|identified)\b(?:(?!token|secret| key).){0,70}$|:543\d:\S+:$/i.test(before))
    return looksChosen(value) ? { kind: 'password', name: null } : undefined;
  const name = /Authorization|Bearer/i.test(before) ? 'Authorization' : null;
  return isRandom(value) ? { kind: 'key or token', name } : undefined;
}

function asArgument({ value, before }: Candidate): Judged {
  if (!looksChosen(value)) return;
  const isKnownProgram = (word: string): boolean => SECRET_USES.some(({ programs }) => programs.includes(word));
  return { kind: 'password', name: before.split(/[\s"'(]/).findLast(isKnownProgram) ?? null };
}

/** A value that several of them find is judged by the first. */
type Finder = [find: (text: string) => NamedSpan[], judge: (found: Candidate) => Judged];
const FINDERS: Finder[] = [
  [findTokens, asToken],
  [findInUrls, asPartOfUrl],
  [findAssigned, asAssigned],
  [findInPhrases, asPhrase],
];

/**
 * A hash of a random value gives nothing away. That of a password would let a guess be checked, so only 6 bits of it
 * are used, which is enough to tell apart two of one name.
 */
function idOf(value: string, name: string | null): string {
  const hash = (text: string): string => createHash('sha256').update(text).digest('base64url');
  return hash(value.length >= 20 && isRandom(value) ? value : `${name} ${hash(value).charAt(0)}`).slice(0, 10);
}

function candidateAt(text: string, { start, end, name }: NamedSpan): Candidate {
  const before = text.slice(Math.max(0, start - CONTEXT_LENGTH), start);
  return {
    value: text.slice(start, end).replace(/^\\?["'`]|\\?["'`]?[,.]?$/g, ''),
    before: before.slice(before.lastIndexOf('\n') + 1),
    after: text.slice(end, end + CONTEXT_LENGTH),
    name,
  };
}

function secretsBy(finders: Finder[], text: string): SecretWithValue[] {
  const secrets: SecretWithValue[] = [];
  const taken: TextSpan[] = [];
  for (const [find, judge] of finders) {
    for (const span of find(text).slice(0, MOST_SECRETS)) {
      if (taken.some(({ start, end }) => start < span.end && span.start < end)) continue;
      const found = candidateAt(text, span);
      // A secret store gives a secret as JSON in a string, whose own fields have the names.
      if (find === findAssigned && found.value.startsWith('{\\"'))
        secrets.push(...secretsBy([[findAssigned, asAssigned]], found.value.replaceAll('\\"', '"')));
      // A vendor's own prefix may say `test` or `dev`.
      const judged = isPlaceholder(find === findTokens ? vendorOf(found.value).body : found.value)
        ? undefined
        : judge(found);
      // A vendor's token that was judged harmless is not made a secret by its name.
      if (judged || find === findTokens) taken.push(span);
      if (!judged || isHarmlessName(judged.name)) continue;
      const path = FILE_BEFORE.exec(found.before)?.[1] ?? null;
      secrets.push({ ...judged, secretId: idOf(found.value, judged.name), path, value: found.value });
    }
  }
  return secrets;
}

function privateKeysIn(text: string): Secret[] {
  if (!text.includes('PRIVATE KEY')) return [];
  return findPrivateKeys(text).flatMap(({ start, end }) => {
    const lines =
      text
        .slice(start, end)
        .replaceAll('\\n', '\n')
        .match(/[A-Za-z\d+/]{40,}/g) ?? [];
    const key = lines.join('');
    return isRandom(key.slice(-64)) ? { kind: 'private key', name: null, secretId: idOf(key, null), path: null } : [];
  });
}

const inOutputLines = (text: string) => suspectLinesOfOutput(text).flatMap((line) => secretsBy(FINDERS, line));
const inWordLines = (text: string) =>
  suspectLinesOfWords(text).flatMap((line) => secretsBy([...FINDERS, [findInCommands, asArgument]], line));
const withoutValue = ({ value: _, ...secret }: SecretWithValue): Secret => secret;
const inOnePart = (text: string): Secret[] => [...inOutputLines(text).map(withoutValue), ...privateKeysIn(text)];

/** In what a tool printed, which can be long. Each part of a diff says which file it is from. */
export function secretsInOutput(text: string): Secret[] {
  const whole = inOnePart(text);
  if (whole.length === 0 || !text.includes('diff --git ')) return whole;
  return text.split(/^(?=diff --git )/m).flatMap((part) => {
    const path = /^diff --git \S+ b\/(.+)/.exec(part)?.[1];
    return inOnePart(part).map((secret) => ({ ...secret, path: path ?? secret.path }));
  });
}

/** In a command or a prompt, where a secret may also stand in a sentence or among a program's arguments. */
export const secretsInWords = (text: string): Secret[] => [
  ...inWordLines(text).map(withoutValue),
  ...privateKeysIn(text),
];

export const LONE_VALUE = 'lone value';

const STRONG_PASSWORD = /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)(?=.*[!#%^&*])[\w!@#$%^&*+=.-]{8,64}$/;

function loneValueOf(text: string): string | undefined {
  const word = text.length < 300 ? /^\s*(?:1[→\t])?(\S{8,})\s*(?:2[→\t]\s*)?$/.exec(text)?.[1] : undefined;
  if (!word) return;
  const looksSecret = STRONG_PASSWORD.test(word) || (/^(?!\/)[\w+/=.~-]{16,}$/.test(word) && isRandom(word));
  return looksSecret && !isPlaceholder(word) ? word : undefined;
}

/** An output that is one random word. Only the command can say whether that is a secret or, say, a commit's id. */
export function loneValueIn(text: string): Secret[] {
  const value = loneValueOf(text);
  return value ? [{ kind: LONE_VALUE, name: null, secretId: idOf(value, null), path: null }] : [];
}

/** The values themselves, to hide them where they are repeated with nothing around them that says what they are. */
export const valuesIn = (text: string): string[] =>
  [...inWordLines(text).map(({ value }) => value), loneValueOf(text) ?? []].flat();
