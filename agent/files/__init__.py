"""Files of arguments, as people save them, and files of results."""
