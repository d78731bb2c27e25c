"""Something to learn every day: problems and lessons, the analysis of a battle, and the route."""
