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
