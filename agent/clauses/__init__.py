"""The clause reader: rules find the structure, and each clause stays whole for a judge to compare."""
