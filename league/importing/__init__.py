"""Users' files to plain records.

`source` turns bytes into grids of text, `headers` finds in them the columns of a `layout`, and `table` gives the rows
under those. A reader, such as `teams_file`, makes a record of each row. Every spelling is in vocabulary.toml.
"""
