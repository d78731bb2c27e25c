"""Homework: what each kind of task asks, ticking and paying it, and who sees what of it."""
