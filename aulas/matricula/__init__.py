"""From a class list to accounts.

`tabla` reads cells, `columnas` guesses what each column is, and `descartes` which rows are not
students. `lista` applies a teacher's corrections to those guesses, and `altas` enrols the result.
"""
