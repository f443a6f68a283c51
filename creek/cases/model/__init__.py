"""What a knowledge base holds: attributes, cases, settings, and the snapshot that joins them."""
