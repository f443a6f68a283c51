"""What is fitted to the cases and stored: bins, structures and the pool's weights."""
