papers:
  - paper: 10.1000/invented
    title: A corrected survey
    note: Read it **first**.
    featured: true
people:
  - name: Ada Quil
    rename: Ada Quill
tracks:
  - track: Theory
    rename: Foundations
