"""The networks and miners at work on a knowledge base, and what they propose to its expert."""
