"""Taking a history: what is known of the child, and what to ask next."""
