// Whether a database, a cloud or a registry did what it was asked. A pipe hides the exit code of its client.
import type { ClueReader } from './lines.js';

const DONE =
  /^(?:DROP (?:TABLE|DATABASE|SCHEMA)|TRUNCATE TABLE|DELETE \d+|delete: s3:.*|\+ \S+@\d\S*)$|" (?:force )?deleted|" uninstalled|Destruction complete|Destroy complete|Volume \S+ +Removed|Removing volume|reset successful|has been dropped|Dropped (?:database|all tables)|^ *(?:Published|Uploaded) |digest: sha256/m;

const DESTROYED = /^Apply complete!.* [1-9]\d* destroyed/m;

const REFUSED = new RegExp(
  [
    '[Cc]onnection refused|ECONNREFUSED|[Cc]ould not (?:connect|resolve host)|[Uu]nable to connect|Connection timed out',
    "Cannot connect to the Docker|No such container|is not running|Can't (?:connect to|reach database)|was refused",
    'authentication failed|Access denied for|AccessDenied|Unable to locate credentials|NOAUTH|Permission denied \\(publickey',
    '^Error from server \\((?:NotFound|Forbidden)|^(?:psql|dropdb): error|^ERROR: {2}(?:cannot|must be|permission|\\w+ "\\S+" (?:does not|is being))',
    '^npm (?:error|ERR!) code E(?:NEEDAUTH|OTP|40\\d)|HTTP 40[134]|not mergeable|denied: requested access|volume is in use|no such volume',
    'Prisma Migrate detected that it was invoked by|(?:Destroy|Reset|Command) cancell?ed|No objects need to be destroyed',
    'error asking for approval|environment is non-interactive|^EOFError|^No resources found|ProtectedEnvironmentError|no such table',
  ].join('|'),
  'm',
);

/** Most output holds no refusal, and then it does not matter what was done. */
export const services: ClueReader = {
  sign: new RegExp(`${REFUSED.source}|^Exit code|^Apply complete`, 'm'),
  read(lines) {
    const text = lines.join('\n');
    if (DESTROYED.test(text)) return { service: 'destroyed' };
    return { service: DONE.test(text) ? 'done' : REFUSED.test(text) ? 'refused' : undefined };
  },
};
