"""What each module is compiled on: its own rows, labels and metric."""
