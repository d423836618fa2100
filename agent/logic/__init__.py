"""First-order formulas: the tree, its parser, checks and printers. No model and no I/O."""
