// Tables of programs, subcommands and library functions, by name.

/** Gives several names one entry, for spreading into a table. */
export function each<Entry>(names: readonly string[], entry: Entry): Record<string, Entry> {
  // V8 fills an object that has no prototype several times sooner, and the hook builds the tables before every command.
  const table: Record<string, Entry> = Object.create(null);
  for (const name of names) table[name] = entry;
  return table;
}

/** Joins tables into a map, in which a name from a transcript cannot find `constructor` or the like. */
export function byName<Entry>(...tables: Record<string, Entry>[]): Map<string, Entry> {
  return new Map(tables.flatMap((table) => Object.entries(table)));
}
