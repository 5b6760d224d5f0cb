// The words for the rows of the view `events`.
import { pathIn } from '../../output/names.js';
import type { NoticeEntry } from './entries.js';

type Notice = Pick<NoticeEntry, 'kind' | 'name' | 'detail' | 'status'>;

const HOOK_VERBS: Record<string, string> = { failed: 'failed', blocked: 'blocked Claude', cancelled: 'was cancelled' };

/** What happened to the file of a `changed-outside` event, from the event's detail. */
export const outsideChangeWords = (detail: string | null): string =>
  detail === 'mode' ? 'got other permissions' : `was ${detail ?? 'changed'}`;

export function noticeWords(project: string, { kind, name, detail, status }: Notice): { who: string; what: string } {
  const said = detail ? `: ${detail}` : '.';
  const named = name ? ` (${name})` : '';
  const from = detail ? ` from ${detail}` : '';
  const system = (what: string) => ({ who: 'System', what });
  switch (kind) {
    case 'queued-message':
      return { who: 'You', what: `Typed while Claude was working${said}` };
    case 'side-command':
      return { who: 'You', what: `Typed${said}` };
    case 'interrupt':
      return { who: 'You', what: 'Interrupted Claude.' };
    case 'agent-message':
      return system(name === 'task-notification' ? `A background task ended${said}` : `An agent${named} wrote${said}`);
    case 'compaction':
      return system('The conversation was compacted, so Claude has only a summary of what came before.');
    case 'api-error':
      return system(`The API gave an error${named}${said}`);
    case 'mode-change':
      return system(`The permission mode changed${from} to ${name}.`);
    case 'branch-change':
      return system(`The git branch changed${from} to ${name}.`);
    case 'changed-outside':
      return system(`${pathIn(project, name)} ${outsideChangeWords(detail)}, and no call accounts for it.`);
    case 'instructions-loaded':
      return system(`Claude was given the instructions in ${pathIn(project, name)}.`);
    case 'hook':
      return system(`A hook${named} ${HOOK_VERBS[status ?? ''] ?? 'ran'}${said}`);
    default:
      return system(`${kind}${named}${said}`);
  }
}
