"""The pieces that several pages share. Each shows whatever it is given as text."""
