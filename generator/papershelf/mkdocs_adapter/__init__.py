"""Everything that imports MkDocs: the plugin, its fast path, and the commands that run it."""
