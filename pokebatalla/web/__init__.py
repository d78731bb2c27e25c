"""The pages that belong to no single game: home, ladder, trainers and errors."""
