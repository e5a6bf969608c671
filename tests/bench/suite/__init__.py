"""What scripts/bench runs. The parts measure into a Results; tables, targets and plots are made from that alone."""
