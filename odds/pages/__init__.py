"""Executed notebooks and sweeps as HTML."""
