interface SavedPaper {
  added: string;
  heading: string;
  note: string;
  read: boolean;
  /** The notes that an import joined into `note`. */
  versions?: unknown;
}

interface SavedList {
  format: "papershelf-list";
  version: number;
  papers: Record<string, SavedPaper>;
  /** Ids of papers marked "not for me". A star outweighs the mark. */
  dismissed: string[];
  words: string[];
  clusters: string[];
}

interface Store {
  read(): string | null;
  write(text: string): void;
  /** Set while the list is still on its way. */
  arrival?: Promise<unknown>;
}

interface KeeperRequest {
  key: string;
  text?: string;
  stray?: string | null;
}

interface KeeperAnswer {
  text: string | null;
  hasFailed?: boolean;
  hasAdopted?: boolean;
}
