"""Why a battle ended as it did. Pure: see `informe.analizar`."""
