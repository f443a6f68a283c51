"""Rough sets: approximations, reducts, and the rules that follow from them."""
