"""A regular package, because pysbd installs one of this name, which would otherwise take its place."""
