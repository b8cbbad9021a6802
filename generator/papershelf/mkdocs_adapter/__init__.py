"""Everything that imports MkDocs: the plugin, its frames, and the commands that run it."""
