/** When and where a line of the summary happened, and the record that says so. */
export interface Placed {
  ts: string;
  session_id: string;
  project: string;
  call_id: string | null;
  source_file: string | null;
  source_line: number | null;
}

export function placeOf({ ts, session_id, project, call_id, source_file, source_line }: Placed): Placed {
  return { ts, session_id, project, call_id, source_file, source_line };
}
