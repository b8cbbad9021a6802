"""What is computed from the words of all papers: the index, related papers and each track's phrases."""
