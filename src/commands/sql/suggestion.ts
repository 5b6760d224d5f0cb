import { closest } from 'fastest-levenshtein';
import type { Database } from '../../archive/database/connect.js';

const VIEW_COLUMNS =
  "SELECT v.name AS view, c.name FROM sqlite_schema v, pragma_table_info(v.name) c WHERE v.type = 'view'";
export const SEE_SCHEMA = '`ccsleuth schema` lists the views and their columns.';

/** What was probably meant, when SQLite's message is about an unknown name. */
export function suggestion(db: Database, code: string, message: string): string | null {
  const [, what, typed] = /^no such (table|column): "?(?:\w+\.)?([^"]+)/.exec(message) ?? [];
  if (!typed) return null;
  const wanted = typed.toLowerCase();
  const columns = db.prepare(VIEW_COLUMNS).all() as { view: string; name: string }[];
  const didYouMean = (names: string[]) => {
    const containing = names.filter((name) => name.includes(wanted));
    return `Did you mean ${closest(wanted, containing.length > 0 ? containing : names)}? ${SEE_SCHEMA}`;
  };
  if (what === 'table') return didYouMean(columns.map(({ view }) => view));

  const whereItIs = (column: string) => {
    const views = columns.filter(({ name }) => name === column).map(({ view }) => view);
    return `It is in ${views.join(', ')}. ${SEE_SCHEMA}`;
  };
  if (columns.some(({ name }) => name === wanted)) return whereItIs(wanted);
  const inQueriedViews = columns.filter(({ view }) => new RegExp(`\\b${view}\\b`, 'i').test(code));
  const longer = columns.find(({ name }) => name.startsWith(`${wanted}_`))?.name;
  if (longer && !inQueriedViews.some(({ name }) => name.includes(wanted))) {
    return `Did you mean ${longer}? ${whereItIs(longer)}`;
  }
  return didYouMean((inQueriedViews.length > 0 ? inQueriedViews : columns).map(({ name }) => name));
}
