/** A prompt, and when it was sent. */
export interface Prompted {
  promptId: string;
  ts: string;
}
