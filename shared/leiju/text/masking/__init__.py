"""Find and mask contact details in texts, and in the fragments that were taken from them."""
