// The pages' own types. Those of the operations are in api.d.ts.

/** Whatever lit-html can draw. */
type View = unknown;
type Input = Record<string, unknown>;
type Params = Record<string, string | undefined>;
type Counts = Record<string, number>;

/** What this engine can do that the other may not. */
interface Abilities {
  /** Whether it fetches the NYT's answers. If not, it imports them from a file. */
  syncs: boolean;
  /** Whether several players share it. */
  isShared: boolean;
  feeds: string[];
}

/** How the engine is doing, if the player should know. */
interface EngineStatus {
  text: string;
  progress?: number;
  isFault?: boolean;
  /** Whether it is brief enough for the header, where its coming and going moves nothing. */
  floats?: boolean;
  remedy?: [label: string, act: () => void];
}
