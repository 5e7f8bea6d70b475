// What the pages and the engine say to each other. docs/programmers/api.md explains the keys.

/** Whatever lit-html can draw. */
type View = unknown;
type Input = Record<string, unknown>;
type Params = Record<string, string | undefined>;
type Counts = Record<string, number>;

/** The reply of each operation. */
interface Replies {
  hint: Hint;
  candidates: Left;
  split: { guess: string; groups: Outcome[] };
  scan: { rows: ScannedRow[]; may_hide_rows: boolean };
  review: Review;
  reading: Reading;
  begin: Game;
  guess: Game;
  resign: Game;
  save: Game;
  hints: { hints: string[] };
  stats: Stats;
  record: { games: Entry[]; total: number };
  entry: Entry;
  moveGame: Entry;
  discardGame: Entry;
  restoreGame: Entry;
  groups: { groups: Group[] };
  addToGroup: { group: Group; added: number; conflicts: unknown[]; new_players: string[]; skipped: Counts };
  mergePlayers: Group;
  removeGroup: unknown;
  league: League;
  friends: { players: Friend[] };
  shares: { shares: Grid[]; skipped: Counts };
  crowd: { puzzles: Verdict[]; days: Counts };
  tree: TreeNode;
  bench: Bench;
  lists: { lists: WordList[]; folds: string[]; languages: string[] };
  list: { lists: WordList[]; letters: Record<string, string>; tiles: Record<string, string> };
  addList: { lists: WordList[]; notes: string[] };
  removeList: unknown;
  history: { stored: number; missing: number; unconfirmed: number; has_today: boolean };
  removeAnswers: { removed: number };
  importHistory: { added: number; replaced: number; conflicts: unknown[] };
  player: { owner: boolean; may_be_owner: boolean; owner_has_data: boolean };
  choosePlayer: unknown;
  exportData: object;
  importData: { added: number; unchanged: number; conflicts: number; answers: number; grids: Grid[] };
}

/** The events of each stream, as their kind and their data. */
interface Events {
  demo: ["update", Update];
  live:
    | ["update" | "other", Update]
    | ["state", { state: string }]
    | ["notice", { text: string }]
    | ["tick", null];
  sync: ["progress", { done: number; total: number }];
}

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
  remedy?: [label: string, act: () => void];
}

interface Details {
  cause?: "request" | "store";
  board?: number;
  rows?: number[];
  corrections?: (Row & { row: number; remaining: number })[];
  accepted?: string[];
  added?: number;
  question?: string;
  choices?: { label: string; given: Input; asks: string | null }[];
}

interface Row {
  word: string;
  pattern: string;
}

interface ScannedRow extends Row {
  sure: boolean;
  alternatives: string[];
}

interface Candidate {
  word: string;
  probability: number;
  last_used?: number | null;
  offensive?: boolean;
}

interface Board {
  won: boolean;
  remaining: number;
  candidates: Candidate[];
}

interface Left {
  boards: Board[];
  likely: number[];
  letter: string | null;
}

interface Suggestion {
  word: string;
  bits: number;
  expected_remaining: number;
  worst_case: number;
  probability: number;
  expected_guesses: number | null;
  proven: boolean;
  risk: number | null;
  comment: string | null;
}

interface Hint {
  suggestions: Suggestion[];
  tried: (Suggestion & { extra_guesses: number | null })[];
  best_of_all: { word: string; saves: number } | null;
  safe: string | null;
}

interface Outcome {
  pattern: string;
  probability: number;
  remaining: number;
}

interface Turn extends Row {
  remaining: number;
  remaining_before: number;
  likely_before: number;
  expected_remaining: number;
  expected_guesses: number;
  best: string;
  best_expected_guesses: number;
  proven: boolean;
  skill: number;
  luck: number | null;
  candidates: Candidate[];
  comment: string;
}

interface Review {
  answer: string;
  puzzle: number | null;
  puzzle_from: string | null;
  turns: Turn[];
  bot: Row[];
  typical_guesses: number | null;
  won: boolean;
  over: boolean;
  skill: number;
  luck: number;
  summary: string;
}

interface Reading {
  words: string[];
  answer: string;
  won: boolean | null;
  puzzle: number | null;
  puzzle_from: string | null;
  kind: string;
  lexicon: string | null;
  assumes_win: boolean;
  held: Entry | null;
  misfiled: Entry | null;
  obstacle: (Details & { error: string }) | null;
}

interface Entry {
  id: string;
  puzzle: number | null;
  date: string | null;
  kind: string;
  list: string | null;
  deal: string | null;
  rule: string;
  won: boolean | null;
  guesses: number;
  words: string[] | null;
  patterns: string[];
  answers: string[] | null;
  source: string;
  sources: ("played" | "share" | "review")[];
  archive: boolean;
  status: string;
  review: { skill: number; luck: number; rule: string; remember: boolean } | null;
}

interface Game {
  id: string;
  kind: string;
  puzzle: number | null;
  lexicon: string;
  rule: string;
  limit: number | null;
  rows: Row[];
  won: boolean;
  over: boolean;
  answers: string[] | null;
  keyboard: Record<string, string>;
  saved: boolean;
  nyt_known: boolean;
  counts_as: string;
  entry: string | null;
  aside: boolean;
  share: string | null;
  share_high_contrast: string | null;
  notice: string | null;
}

interface KeptReview {
  puzzle: number;
  words: string[];
  answer: string;
  rule: string;
  won: boolean;
  skill: number;
  luck: number;
}

interface Sums {
  games: number;
  win_rate: number | null;
  current_streak: number;
  longest_streak: number;
  distribution: Counts;
}

interface Stats extends Sums {
  daily: Sums;
  others: { kind: string; games: number; wins: number }[];
  reviews: KeptReview[];
  months: { month: string; games: number; skill: number; luck: number }[];
  mistakes: { description: string; count: number }[];
}

interface Group {
  name: string;
  players: { name: string; games: number }[];
}

interface League {
  players: {
    rank: number;
    name: string;
    score: number;
    games: number;
    days_won: number;
    qualified: boolean;
  }[];
  days: { puzzle: number; winners: string[]; guesses: number | null }[];
  min_games: number;
  text: string;
}

interface Friend {
  name: string;
  opener: string | null;
  probability: number;
  repeats_answer: boolean;
}

interface Grid {
  puzzle?: number | null;
  hard: boolean;
  rows: string[];
}

interface Verdict {
  puzzle: number;
  grids: number;
  confidence: number;
  sure: boolean;
  candidates: Candidate[];
}

interface Update extends Verdict {
  new: string[][];
  skipped: Counts;
  shares: Grid[];
}

interface Branch {
  guess: string;
  games: number;
  total: number;
  worst: number;
}

interface TreeNode extends Branch {
  rows: Row[];
  wins: boolean;
  branches: (Branch & { pattern: string })[];
}

interface Bench {
  mean: number;
  worst: number;
  games: number;
  failed: string[];
  distribution: Counts;
}

interface WordList {
  name: string;
  answers: number;
  guesses: number;
  length: number;
  caveat: string | null;
  keyboard: string[];
  right_to_left: boolean;
}
