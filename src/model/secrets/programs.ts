// Programs that take a secret in a way that its option's name does not give away. Options such as `--password` are
// found by their name, whatever the program.

export interface SecretUse {
  programs: string[];
  /** One of these words must be among the arguments. */
  when?: string[];
  /** Options whose value is the secret: `-p VALUE`, `-pVALUE` or `--body=VALUE`. */
  options?: string[];
  /** Options whose value is the secret only when it is joined on, as in `-pVALUE`. */
  joinedOptions?: string[];
  /** The value is a user's name, this sign, and then the secret. */
  after?: string;
  /** The last argument is the secret. */
  lastArgument?: true;
  /** What the program reads is the secret. */
  stdin?: true;
}

const CONTAINER_TOOLS = ['docker', 'podman', 'buildah', 'skopeo', 'nerdctl', 'helm', 'oras', 'crane'];
const MYSQL_TOOLS = ['mysql', 'mysqldump', 'mysqladmin', 'mysqlimport', 'mysqlcheck', 'mariadb', 'mariadb-dump'];
const MONGO_TOOLS = ['mongo', 'mongosh', 'mongodump', 'mongorestore', 'mongoexport', 'mongoimport'];

export const SECRET_USES: SecretUse[] = [
  { programs: ['curl'], options: ['-u', '--user', '-U', '--proxy-user'], after: ':' },
  { programs: ['curl'], options: ['--oauth2-bearer'] },
  { programs: ['curl'], options: ['-b', '--cookie'], after: '=' },
  { programs: ['http', 'https', 'xh'], options: ['-a', '--auth'], after: ':' },
  { programs: ['lftp'], options: ['-u'], after: ',' },
  { programs: ['smbclient', 'rpcclient'], options: ['-U', '--user'], after: '%' },
  { programs: [...MYSQL_TOOLS, '7z', '7za', 'rar', 'unrar'], joinedOptions: ['-p'] },
  { programs: [...MONGO_TOOLS, 'cqlsh', 'cypher-shell', 'twine', 'sshpass'], options: ['-p'] },
  { programs: [...CONTAINER_TOOLS, 'az', 'oc', 'cf', 'argocd', 'fly'], when: ['login'], options: ['-p'] },
  { programs: ['sqlcmd', 'bcp', 'mosquitto_pub', 'mosquitto_sub', 'zip', 'unzip', 'ipmitool'], options: ['-P'] },
  { programs: ['redis-cli', 'valkey-cli'], options: ['-a'] },
  { programs: ['ldapsearch', 'ldapadd', 'ldapmodify', 'ldapdelete', 'ldapwhoami'], options: ['-w'] },
  { programs: ['openssl'], options: ['-pass', '-passin', '-passout'], after: ':' },
  { programs: ['openssl'], options: ['-k'] },
  { programs: ['ssh-keygen'], options: ['-N', '-P'] },
  { programs: ['security'], when: ['add-generic-password', 'add-internet-password'], options: ['-w'] },
  { programs: ['security'], when: ['unlock-keychain', 'create-keychain'], options: ['-p'] },
  { programs: ['az'], when: ['secret'], options: ['--value'] },
  { programs: ['aws'], when: ['put-parameter'], options: ['--value'] },
  { programs: ['gh'], when: ['secret'], options: ['-b', '--body'], stdin: true },
  { programs: ['kubectl', 'oc'], when: ['secret'], options: ['--from-literal'], after: '=' },
  {
    programs: ['htpasswd'],
    when: ['-b', '-bc', '-cb', '-nb', '-bn', '-bB', '-Bb', '-nbB', '-Bbn'],
    lastArgument: true,
  },
  { programs: ['vault', 'cargo'], when: ['login'], lastArgument: true, stdin: true },
  { programs: ['rabbitmqctl'], when: ['add_user', 'change_password'], lastArgument: true },
  { programs: [...CONTAINER_TOOLS, 'gh', 'glab', 'codex'], when: ['login'], stdin: true },
  { programs: ['docker', 'podman', 'wrangler', 'gcloud'], when: ['secret', 'secrets'], stdin: true },
  { programs: ['vercel'], when: ['env'], stdin: true },
  { programs: ['sudo'], when: ['-S', '--stdin', '-kS', '-Sk', '-Sv', '-vS', '-Si', '-SE'], stdin: true },
  { programs: ['gpg'], when: ['--passphrase-fd', '--passphrase-fd=0'], stdin: true },
  { programs: ['chpasswd', 'passwd', 'smbpasswd', 'kinit', 'su', 'cryptsetup'], stdin: true },
];
