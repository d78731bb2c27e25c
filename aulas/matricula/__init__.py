"""From a class list to accounts: `tabla` reads cells, `lista` students, and `altas` enrols them."""
