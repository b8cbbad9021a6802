// What site/sections/programme.py writes. Times are ISO 8601, without an offset where the zone is not known.

interface StoredSession {
  page: string;
  label: string;
  uid: string;
  /** As it is shown. */
  day: string;
  /** Empty for a day that has only a label. */
  date: string;
  room: string;
  isPosters: boolean;
  start: string;
  end: string;
  /** HTML. */
  time: string;
}

/** The last three only where the paper has a time of its own. */
type StoredSlot = [
  session: number,
  rank: number,
  uid: string,
  poster: string,
  start?: string,
  end?: string,
  time?: string,
];

interface Planned {
  card: Card;
  rank: number;
  uid: string;
  poster: string;
}

/** Where the reader means to be for a while: at one talk, or in one session for several papers. */
interface Stop {
  session: StoredSession;
  /** The session's place in the programme. */
  number: number;
  start: string;
  end: string;
  time: string;
  papers: Planned[];
}

interface Appointment {
  uid: string;
  summary: string;
  /** A time, or a date alone. */
  start: string;
  end: string;
  location: string;
  description: string;
  url: string;
}
