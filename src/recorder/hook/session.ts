import type { RecorderPlaces } from '../../sources/recorder/places.js';
import type { HookState } from '../store/state.js';

/** The session that a run of the hook is for. */
export interface HookSession {
  id: string;
  places: RecorderPlaces;
  /** Claude Code's own folder. */
  configFolder: string;
  state: HookState;
}
