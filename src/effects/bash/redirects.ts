// Redirections: the files that they write, and the streams that they give a command.
import type { Redirect, Redirection } from 'unbash';
import { dropReads, readFile } from '../shell/reads.js';
import { type Shell, type Stream, streamOf } from '../shell/state.js';
import { UNKNOWN } from '../trace/text.js';
import { expandFields, expandHeredoc, expandWord } from './expand.js';

interface Output {
  path: string;
  appends: boolean;
  /** Null where the file gets something other than the command's stdout alone. */
  stream: Stream | null;
  /** The output says that the shell could not open it, in which case the command does not start. */
  isBarred: boolean;
}

const DESCRIPTOR = /^(?:\d+-?|-|\uFDD0)$/;
const TERMINAL = /^\/dev\/(?:stdout|stderr|tty)$/;

/** Runs `work` with the redirections in force. */
export function withRedirects<T>(shell: Shell, redirects: readonly Redirection[], work: () => T): T {
  if (redirects.length === 0) return work();
  const { trace, stdin, stdout } = shell;
  const outputs = redirects.flatMap((redirect) => open(shell, redirect) ?? []);
  let result!: T;
  // The files were opened as the command started, so they are written even if it never ended.
  trace.reach.together([
    () => {
      result = trace.reach.doubting(
        outputs.some(({ isBarred }) => isBarred),
        work,
      );
    },
    () => {
      for (const output of outputs) close(shell, output);
    },
  ]);
  shell.stdin = stdin;
  shell.stdout = stdout;
  return result;
}

/** `exec` with no program: the redirections stay in force. */
export function keepRedirects(shell: Shell, redirects: readonly Redirection[]): void {
  for (const redirect of redirects) {
    const output = open(shell, redirect);
    if (output) close(shell, { ...output, stream: null });
  }
}

function open(shell: Shell, redirect: Redirection): Output | null {
  if (redirect.type === 'Redirect') return openFile(shell, redirect);
  const text =
    redirect.type === 'HereDoc'
      ? expandHeredoc(shell, redirect)
      : `${redirect.target ? expandWord(shell, redirect.target) : ''}\n`;
  if (descriptorOf(redirect, 0) === 0) shell.stdin = streamOf(text, 'heredoc');
  return null;
}

function openFile(shell: Shell, redirect: Redirect): Output | null {
  const { operator, target } = redirect;
  // In zsh, `>! file` overwrites the file that the parser takes for an argument.
  const word = target?.text === '!' ? UNKNOWN : target && expandFields(shell, target)[0];
  if (!word) return null;
  if (operator === '<' || operator === '<&') {
    if (descriptorOf(redirect, 0) !== 0 || word === '/dev/stdin') return null;
    shell.stdin = operator === '<' ? readFile(shell, word) : streamOf(UNKNOWN);
    return null;
  }

  const isStdout = operator !== '<>' && descriptorOf(redirect, 1) === 1;
  if ((operator === '>&' && DESCRIPTOR.test(word)) || TERMINAL.test(word)) {
    if (isStdout && word !== '1' && word !== '/dev/stdout') shell.stdout = streamOf();
    return null;
  }
  if (isStdout) shell.stdout = streamOf();
  const isBarred = shell.trace.clues.couldNotOpen('shell', word);
  const appends = operator.endsWith('>>') || operator === '<>';
  return { path: shell.resolve(word), appends, stream: isStdout ? shell.stdout : null, isBarred };
}

function descriptorOf({ descriptor }: Redirection, usual: number): number | null {
  if (!descriptor) return usual;
  return descriptor.type === 'FileDescriptor' ? descriptor.value : null;
}

function close({ trace }: Shell, { path, appends, stream, isBarred }: Output): void {
  if (stream) dropReads(trace, stream);
  if (isBarred) return;
  trace.add(path, {
    kind: 'edit',
    method: stream?.origin === 'heredoc' ? 'heredoc' : 'redirect',
    action: appends ? 'append' : 'write',
    creates: true,
    text: (appends ? trace.files.contentOf(path) : '') + (stream?.text ?? UNKNOWN),
    appended: appends ? stream?.text : undefined,
  });
}
