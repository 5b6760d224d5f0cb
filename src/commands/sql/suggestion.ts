import { closest } from 'fastest-levenshtein';
import type { Database } from '../../archive/connect.js';

const VIEW_COLUMNS =
  "SELECT v.name AS view, c.name FROM sqlite_schema v, pragma_table_info(v.name) c WHERE v.type = 'view'";
const SEE_SCHEMA = '`ccsleuth schema` lists the views and their columns.';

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

  const viewsWithIt = columns.filter(({ name }) => name === wanted).map(({ view }) => view);
  if (viewsWithIt.length > 0) return `It is in ${viewsWithIt.join(', ')}. ${SEE_SCHEMA}`;
  const inQueriedViews = columns.filter(({ view }) => new RegExp(`\\b${view}\\b`, 'i').test(code));
  return didYouMean((inQueriedViews.length > 0 ? inQueriedViews : columns).map(({ name }) => name));
}
