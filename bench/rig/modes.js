/** The three ways in which each story is played. */
export const MODES = {
  alone: { title: 'Transcripts alone', recorder: false, accepts: false },
  recorder: { title: 'With the recorder', recorder: true, accepts: false },
  accepted: { title: 'Question accepted', recorder: true, accepts: true },
};
