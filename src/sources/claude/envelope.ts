/** What a conversation record says about itself, whatever its type. */
export interface Envelope {
  uuid: string | null;
  parentUuid: string | null;
  /** The record's key among the session's links; 0 for a subagent's. */
  record: number;
  ts: string;
  agent: string | null;
  cwd: string | null;
  version: string | null;
  branch: string | null;
  nested: number;
  line: number;
}
