from pybridge.language.printing import to_latex, to_text

__all__ = ["to_latex", "to_text"]
