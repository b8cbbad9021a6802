# Your changes to the papers. They survive every rebuild; `papershelf check` suggests some.
#
# papers:
#   - paper: 0123456789ab # the id in its address; or its title, its DOI or its opening words
#     title: The title that the source lacks
#     note: Start with **section 3**.
#     featured: true
#   - paper: The title of another paper
#     hidden: true
#   - merge: [0123456789ab, ba9876543210]
#
# people:
#   - name: A name as the site shows it
#     rename: The right name
#
# tracks:
#   - track: Theory · Everything Else
#     rename: Theory · Other
