interface WordRules {
  spelled: Record<string, string>;
  stopWords: string[];
  unstemmed: string[];
  senses: Record<string, string>;
  cjk: string;
  fields: string[];
  longestPhrase: number;
  longestTerm: number;
  k1: number;
  levels: number;
}

declare const lunr: Record<string, any>; // its published types leave out the index's constructor

/** One thing that the reader typed. */
interface Part {
  text: string;
  /** `author`, `title`, a filter's operator, or empty. */
  field: string;
  quoted: boolean;
  excluded: boolean;
  /** Whether `OR` ties it to the part before. */
  or: boolean;
  /** If it is somebody's full name. */
  person?: Person;
}

/** Everyone of one name. */
interface Person {
  people: [name: string, url: string, papers: number][];
  ordinals: number[];
}

interface Postings {
  /** Ascending. For a term, `ordinal * 2`, plus 1 among the authors. */
  slots: Int32Array;
  /** For a term, the level of its weight * 2, plus 1 in the title. */
  values: Int32Array;
}

interface Term {
  term: string;
  postings: Postings;
  idf: number;
  /** How much more than a passing word it counts. */
  emphasis: number;
  spellings: string[];
}

/** A term that adds to the score. */
interface Clause extends Term {
  boost: number;
  /** `TITLE`, `AUTHORS` and `TEXT` as bits. */
  places: number;
  /** Whether it only resembles the word, and so makes no full match. */
  isWeak: boolean;
}

interface Manner {
  /** Whether the last word may go on. */
  unfinished: boolean;
  /** Whether to guess nothing. */
  exact: boolean;
  /** Whether these words are all of the query. */
  isAlone?: boolean;
}

/** One byte a paper: 1 where it belongs. */
type PaperSet = Uint8Array;

/** A word or a term of the glossary, and what satisfies it. */
interface Need {
  /** As it was searched. */
  shown: string;
  isTranslated?: boolean;
  /** The likeliest reading. */
  words: string[];
  clauses: Clause[];
  /** None for a stop word. */
  papers?: PaperSet;
}

interface Plan {
  clauses: Clause[];
  /** Of the plain words. */
  needs: Need[];
  /** A paper in some of these is a partial match. */
  wanted: PaperSet[];
  /** What phrases, names, fields and exclusions leave. */
  allowed: PaperSet;
  /** The allowed papers that have all that is wanted. */
  full: PaperSet;
  /** Those whose title, id or method the query is. */
  named: number[];
  /** Those whose method it is but for a letter. They lead if it `isMisspelled`, and else follow the full matches. */
  nearlyNamed: number[];
  isMisspelled: boolean;
  people: Person["people"];
  corrections: Record<string, string>;
  /** The whole query as it was searched, if words were corrected or translated. */
  searchedAs: string;
  /** Another query that the reader may have meant. */
  suggestion: string;
  /** The stems to highlight. */
  marks: Set<string>;
}

/** Why a paper without any of the words is listed. */
interface FoundBy {
  kind: "neighbour" | "meaning" | "name";
  /** The neighbour's. */
  ordinal?: number;
  id?: string;
  heading?: string;
  words?: string[];
}

interface Ranked {
  ordinal: number;
  score: number;
  /** Whether it lacks some of the words. */
  partial: boolean;
  foundBy?: FoundBy;
}

interface Judgement {
  listed: PaperSet;
  full: PaperSet;
  /** What counts, exports and other orders are of: the full matches or, if `isLoose`, the close ones. They lead. */
  counted: PaperSet;
  isLoose: boolean;
  rank(papers: PaperSet, limit: number): Ranked[];
}

/** Puts ordinals, given best first, in another order. What else it says of a paper is kept in the result. */
type Order = (shelf: Shelf, ordinals: number[]) => Promise<{ ordinal: number }[]>;

interface Hit extends Card, Ranked {
  url: string;
  /** In the reader's own order. */
  reason?: Reason;
}

interface Shortcut {
  /** The folder of its page, such as `authors` or `tracks`. */
  kind: string;
  heading?: string;
  label: string;
  url: string;
  papers: number;
}

interface Answer extends Pick<Plan, "corrections" | "searchedAs" | "suggestion" | "marks"> {
  total: number;
  /** How many have all the words. */
  full: number;
  counted: number;
  isLoose: boolean;
  results: Hit[];
  /** The parts of the query that no paper has. */
  unmatched: string[];
  shortcuts: Shortcut[];
  counts: FacetCounts;
  manifest: Manifest;
}
