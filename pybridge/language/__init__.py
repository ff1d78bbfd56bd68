"""The claim language: its syntax, and what a formula means. It knows no model of hallucination."""
