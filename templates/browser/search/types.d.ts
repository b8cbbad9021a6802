interface WordRules {
  spelled: Record<string, string>;
  stopWords: string[];
  unstemmed: string[];
  cjk: string;
  fields: string[];
  longestPhrase: number;
}

declare const lunr: Record<string, any>; // its published types leave out the index's constructor

/** One thing that the reader typed. */
interface Part {
  text: string;
  /** `author`, `title`, `track`, `venue`, `year`, `has`, or empty. */
  field: string;
  quoted: boolean;
  excluded: boolean;
  /** Whether `OR` ties it to the part before. */
  or: boolean;
}

interface Postings {
  /** `ordinal * fields + field`, ascending. */
  slots: Int32Array;
  /** The weight in thousandths, or the position. */
  values: Int32Array;
}

/** A term that adds to the score. */
interface Clause {
  term: string;
  postings: Postings;
  boost: number;
  /** One bit a field. */
  fields: number;
}

/** One byte a paper: 1 where it belongs. */
type PaperSet = Uint8Array;

interface Plan {
  clauses: Clause[];
  /** A paper in all of these is a full match, and in some a partial one. */
  wanted: PaperSet[];
  /** What phrases, fields and exclusions leave. */
  allowed: PaperSet;
  corrections: Map<string, string>;
  /** The stems to highlight. */
  marks: Set<string>;
  /** The plain words, as corrected, for shortcuts. */
  words: string[];
  mayBeName: boolean;
}

interface Hit extends Card {
  url: string;
  score: number;
  partial: boolean;
}

interface Shortcut {
  kind: "authors" | "tracks";
  label: string;
  url: string;
  papers: number;
}

interface Answer {
  total: number;
  /** How many have all the words. */
  full: number;
  results: Hit[];
  corrections: Record<string, string>;
  shortcuts: Shortcut[];
  counts: FacetCounts;
  marks: Set<string>;
  manifest: Manifest;
}
