// Tables of programs, subcommands and library functions, by name.

/** Gives several names one entry, for spreading into a table. */
export function each<Entry>(names: readonly string[], entry: Entry): Record<string, Entry> {
  return Object.fromEntries(names.map((name) => [name, entry]));
}

/** Joins tables into a map, in which a name from a transcript cannot find `constructor` or the like. */
export function byName<Entry>(...tables: Record<string, Entry>[]): Map<string, Entry> {
  return new Map(tables.flatMap((table) => Object.entries(table)));
}
