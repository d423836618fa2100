"""What only the whole argument can settle: ellipsis, reference, limits, kinds, modals and times."""
