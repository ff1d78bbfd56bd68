"""The best value of a claim's constant. `sharpen` is `innovation sharpen` as a function."""

from pybridge.sharpen.driver import sharpen
from pybridge.sharpen.report import SharpenResult
from pybridge.sharpen.result import Bound, Status

__all__ = ["Bound", "SharpenResult", "Status", "sharpen"]
