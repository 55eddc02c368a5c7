"""Neural networks, one step at a time. src/learn/neural decides what they see, and when to stop."""
