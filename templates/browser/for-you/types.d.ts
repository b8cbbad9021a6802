interface PackedProfiles {
  size: number;
  dimensions: number;
  terms: number;
  /** Base64 of half bytes: for each paper its vector, with 7 for zero, and then its terms' weights. */
  values: string;
  /** Base64 of the terms' numbers, two bytes each, the low one first. */
  ids: string;
}

interface Interest {
  kind: "stars" | "cluster" | "words";
  /** A cluster's label, or the words. */
  name?: string;
  /** The papers that stand for it. */
  seeds: number[];
  /** For papers that belong to it whatever their nearness. */
  bonus?: Map<number, number>;
  weight: number;
}

interface Placed {
  ordinal: number;
  score: number;
  interest?: Interest;
}

interface Taste {
  like: string[];
  unlike: string[];
  words: string[];
  clusters: string[];
}

/** The id of a starred paper, a cluster's label, or the reader's words. */
type Cause = { kind: Interest["kind"]; name: string };
/** Worked out only for the rows that are shown. */
type Reason = () => Cause | undefined;
