"""The judges of meaning, and the links of word meaning that they verify or refuse."""
