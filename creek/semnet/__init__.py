"""The semantic net: concepts, typed relations, inheritance and explanation paths."""
