// Programs that hand a command to another machine, a container or another account. What that command does to files
// is not known to happen here, so it is followed apart, and only its losses, its checks and what it opened are kept.
import type { Call } from '../shell/call.js';
import { Options } from '../shell/options.js';
import { parseShell } from '../shell/parse.js';
import { Shell } from '../shell/state.js';
import { byName, each } from '../shell/tables.js';
import { Clues } from '../trace/clues.js';
import { quoted, readable, UNKNOWN } from '../trace/text.js';
import { Trace } from '../trace/trace.js';
import { noteLoss } from './losses.js';

interface Relayed {
  /** Shell source. */
  source: string;
  /** Where it runs, as words that follow a command: `on web-1`. */
  place?: string;
  /** The name of the other machine, if it runs on one. */
  host?: string;
}

type Relay = (args: string[]) => Relayed | undefined;

const asSource = (words: string[]): string => words.map(quoted).join(' ');
const operandsOf = (args: string[], valued: string): string[] =>
  new Options(args, { valued: valued.split(' '), stopsAtOperand: true }).operands;

const SSH_VALUED = '-b -c -D -E -e -F -i -J -L -l -m -O -o -p -R -S -W';

/** The other end joins the words and reads them as shell source. Given none, it reads its stdin. */
const ssh: Relay = (args) => {
  const [host, ...rest] = operandsOf(args, SSH_VALUED);
  if (host === undefined) return;
  return { source: operandsOf(rest, SSH_VALUED).join(' ') || 'sh', place: `on ${host}`, host };
};

const DOCKER_VALUED =
  '-e -u -w -v -p -f -H --env --user --workdir --volume --name --network --env-file --platform --entrypoint ' +
  '--mount --file --project-name --profile --project-directory --context --host --index';

const docker: Relay = (args) => {
  const [subcommand = '', ...rest] = operandsOf(args, DOCKER_VALUED);
  if (subcommand === 'compose' || subcommand === 'container') return docker(rest);
  if (subcommand !== 'exec' && subcommand !== 'run') return;
  const [container, ...words] = operandsOf(rest, DOCKER_VALUED);
  const variables = rest.slice(0, rest.length - words.length).filter((word) => /^\w+=/.test(word));
  return { source: asSource(['env', ...variables, ...words]), place: `in ${container}` };
};

const kubectl: Relay = (args) => {
  const valued = ['-n', '-c', '--namespace', '--container', '--context', '--kubeconfig', '--image'];
  const { operands, separatorAt } = new Options(args, { valued });
  if (!['exec', 'run'].includes(operands[0] ?? '')) return;
  return { source: asSource(operands.slice(separatorAt ?? 2)), place: `in ${operands[1]}` };
};

/** The command follows `--`, as in `doppler run -- COMMAND`. */
const afterSeparator: Relay = (args) =>
  args.includes('--') ? { source: asSource(args.slice(args.indexOf('--') + 1)) } : undefined;

/** The command is the value of one of these options. */
const inOption =
  (...valued: string[]): Relay =>
  (args) => ({ source: new Options(args, { valued }).value(...valued) ?? '' });

/** The same, where the program logs in to one of its provider's machines. */
const remoteOption =
  (...valued: string[]): Relay =>
  (args) => ({ source: new Options(args, { valued }).value(...valued) ?? '', host: 'remote' });

const afterRun: Relay = ([subcommand, ...rest]) =>
  subcommand === 'run'
    ? { source: operandsOf(rest, '-a -r -s -e --app --remote --service --environment').join(' ') }
    : undefined;

const RELAYS = byName<Relay>({
  ssh,
  tailscale: ([subcommand, ...rest]) => (subcommand === 'ssh' ? ssh(rest) : undefined),
  direnv: ([subcommand, , ...words]) => (subcommand === 'exec' ? { source: asSource(words) } : undefined),
  minikube: (args) => (args[0] === 'kubectl' ? { source: asSource(args.filter((word) => word !== '--')) } : undefined),
  sshpass: (args) => ({ source: asSource(operandsOf(args, '-p -f -d')) }),
  ...each(['docker', 'podman', 'nerdctl', 'docker-compose', 'podman-compose'], docker),
  ...each(['kubectl', 'k', 'oc'], kubectl),
  ...each(['doppler', 'op', 'infisical', 'aws-vault', 'dotenvx', 'chamber', 'lxc', 'incus', 'pct'], afterSeparator),
  ...each(['su', 'runuser', 'vagrant'], inOption('-c', '--command')),
  ...each(['fly', 'flyctl'], remoteOption('-C', '--command')),
  gcloud: remoteOption('--command'),
  ...each(['heroku', 'railway'], afterRun),
  ...each(['sail', 'ddev', 'lando', 'microk8s', 'k3s'], (args) => ({ source: asSource(args) })),
});

export function followRelayed(call: Call): void {
  const relayed = RELAYS.get(call.name)?.(call.args);
  if (!relayed?.source) return;
  const { trace, shell } = call;
  const { source, place, host } = relayed;
  const isOtherMachine = host !== undefined || trace.setting.isOtherMachine;
  // The project's tasks are usually the same in a container, and need not be on another machine.
  const setting = isOtherMachine
    ? { cwd: `/${UNKNOWN}`, home: null, ending: trace.setting.ending, earlier: new Map(), isOtherMachine }
    : { ...trace.setting, cwd: shell.cwd };
  const apart = new Trace(setting, new Clues(), trace.budget);
  const inner = Shell.first(apart, shell.interpreter);
  inner.stdin = { text: shell.stdin.text, reads: [] };
  if (!isOtherMachine) inner.variables = new Map(shell.variables);
  trace.budget.nested(() => shell.interpreter.script(inner, parseShell(apart, source)));

  const { effects } = trace;
  for (const { loss, what, evidence } of apart.effects.losses)
    noteLoss(call, loss, place ? `${what} ${readable(place)}` : what, evidence === 'possible');
  if (host !== undefined)
    for (const path of [...apart.effects.opened, ...apart.effects.openedElsewhere])
      effects.openedElsewhere.push(`${readable(host)}:${path}`);
  trace.slowRuns += Math.max(0, apart.slowRuns - 1);
  effects.checks.push(...apart.effects.checks.filter((kind) => !effects.checks.includes(kind)));
}
