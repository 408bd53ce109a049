"""D. Georgiadou, "Statistical Methods for Dialogue Systems" (2017): clockwork RNNs on ATIS."""
