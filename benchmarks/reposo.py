"""What a server costs with nobody connected. See docs/performance.md.

python -m benchmarks.reposo
"""

import argparse
import time

from benchmarks.carga.medida import Gasto
from benchmarks.carga.nuestro import Nuestro

_SEGUNDOS_PARA_ASENTARSE = 12


def main() -> None:
    lector = argparse.ArgumentParser(description=__doc__)
    lector.add_argument("--segundos", type=float, default=60)
    segundos = lector.parse_args().segundos
    with Nuestro(100) as servidor:
        time.sleep(_SEGUNDOS_PARA_ASENTARSE)
        gasto = Gasto(servidor.pid)
        cpu, escritos = gasto.cpu(), gasto.escritos()
        time.sleep(segundos)
        cpu, escritos = gasto.cpu() - cpu, gasto.escritos() - escritos
    print(f"{cpu / segundos:.1%} of a core, and {escritos / segundos * 86_400 / 1e9:.2f} GB a day")


if __name__ == "__main__":
    main()
