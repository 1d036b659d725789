"""`Result` and its operations: edit, assign, explain, evaluate, save and load."""
