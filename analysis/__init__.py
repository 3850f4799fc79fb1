"""What the three articles' notebooks, and `findings`, draw on."""

import sys

from analysis.moved import Finder

sys.meta_path.insert(0, Finder())
