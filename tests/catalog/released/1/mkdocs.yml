site_name: Invented papers, as stored with format version 1
plugins: [papershelf]
