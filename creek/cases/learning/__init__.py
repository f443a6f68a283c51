"""What is learned from the cases, and the held-out queries that it is fitted and judged on."""
