# Every setting of the first release. The papers are invented.
site_name: Released
plugins:
  - papershelf:
      sources:
        - papers
        - { path: papers/workshop.bib, venue: Workshop, year: 2026, track: Talks, encoding: utf-8, columns: { x: ignore } }
        - { path: papers/saved-listing.txt, layout: [track, authors, abstract] }
      columns: { Paper name: title }
      corrections: false
      lock: papershelf.lock
      fetch:
        - { arxiv: cs.LG, since: 2026-01-01, name: cs, endpoint: "http://127.0.0.1:9/api" }
        - { url: "http://127.0.0.1:9/papers.csv" }
      macros: { ours: Quill }
      page_size: 10
      min_author_papers: 1
      feed_size: 5
      fast: true
      enabled: true
