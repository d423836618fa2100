"""Background knowledge: finding, and above all refusing, links of word meaning."""
