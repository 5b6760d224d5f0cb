// A title is made from a prompt, so it is for the user's own report, and not for one that is sent to others.
import type { Archive } from '../../archive/queries.js';
import type { ColumnOf } from '../../output/page.js';
import { shortId } from '../../output/words.js';

export type TitleOf = (sessionId: string) => string | null;

export function titlesIn(archive: Archive, withText: boolean): TitleOf {
  if (!withText) return () => null;
  const rows = archive.query<{ session_id: string; title: string | null }>('session-titles');
  const titles = new Map(rows.map(({ session_id, title }) => [session_id, title]));
  return (sessionId) => titles.get(sessionId) ?? null;
}

export interface TitledSession {
  session_id: string;
  title?: string | null;
}

type Titled = Pick<TitledSession, 'title'>;

/** None if no row has a title. */
export const titleColumns = <Row extends Titled>(rows: Row[]): ColumnOf<Row>[] =>
  rows.some((row) => row.title) ? [['Title', 'line', (row) => row.title ?? null]] : [];

const TITLE_IN_A_SENTENCE = 40;

/** As in `1a2b3c4d "Tidy the checkout page"`. */
export function sessionName({ session_id, title }: TitledSession): string {
  if (!title) return shortId(session_id);
  const letters = [...title.replace(/\s+/g, ' ')];
  const ellipsis = letters.length > TITLE_IN_A_SENTENCE ? '…' : '';
  return `${shortId(session_id)} "${letters.slice(0, TITLE_IN_A_SENTENCE).join('').trim()}${ellipsis}"`;
}
