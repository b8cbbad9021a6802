// The shapes that the build and the modules share.

type Shelf = import("./common/shelf.js").Shelf;

interface Config {
  strings: Record<string, string>;
  directoryUrls: boolean;
}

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

type Facet = "area" | "topic" | "venue" | "year" | "code";
type Filters = Partial<Record<Facet, string[]>>;
type FacetCounts = Record<Facet, Map<string, number>>;

interface Window {
  papershelf: Record<string, any>;
}
declare const papershelf: Window["papershelf"];
