# An invented paper, so that the site builds before you have added your own. Delete this file then.
- title: An invented sample paper
  track: Samples
  abstract: >-
    This entry stands in for your papers. Put your own lists in the folder named papers,
    delete sample.yml, and build again.
