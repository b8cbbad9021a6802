- authors: [Ada Quil, Bo Wren]
  track: Theory · Bounds
  abstract: We show that invented lists of any length can be sorted by patient birds, given enough branches, seeds and calm mornings.
- {title: An invented survey, authors: [Cy Fox], doi: 10.1000/invented}
