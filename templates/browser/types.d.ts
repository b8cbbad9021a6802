// What the build gives the scripts, and the shapes that they share. The scripts are classic ones, joined by
// folder (see site/assets.py), so the top-level names of `common` are visible everywhere.

declare const CONFIG: { strings: Record<string, string>; directoryUrls: boolean };
declare const ANALYSIS: {
  spelled: Record<string, string>;
  stopWords: string[];
  unstemmed: string[];
  cjk: string;
  fields: string[];
  longestPhrase: number;
};
declare const lunr: Record<string, any>; // its published types leave out the index's constructor

type TableName = "terms" | "positions" | "authors" | "papers";

interface Manifest {
  version: string;
  size: number;
  bytes: number;
  bounds: Record<TableName, string[]>;
  chunks: Record<"cards" | "citations", number>;
  words: string[];
  csvHeader: string;
  tracks: [slug: string, name: string][];
  venues: string[];
  runs: [length: number, track: number, venue: number, year: number][];
  /** One bit a paper, in hexadecimal. */
  code: string;
}

interface Card {
  id: string;
  heading: string;
  html: string;
}

interface Located {
  id: string;
  ordinal: number;
  related: string[];
}

interface SavedPaper {
  added: string;
  heading: string;
  note: string;
  read: boolean;
}

interface SavedList {
  format: "papershelf-list";
  version: number;
  papers: Record<string, SavedPaper>;
}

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

type Facet = "area" | "topic" | "venue" | "year" | "code";
type Filters = Partial<Record<Facet, string[]>>;
type FacetCounts = Record<Facet, Map<string, number>>;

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

interface Window {
  papershelf: Record<string, any>;
}
declare const papershelf: Window["papershelf"];
