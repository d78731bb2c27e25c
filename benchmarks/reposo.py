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
    lector.add_argument("--segundos", type=float, default=30)
    segundos = lector.parse_args().segundos
    with Nuestro(100) as servidor:
        time.sleep(_SEGUNDOS_PARA_ASENTARSE)
        gasto = Gasto(servidor.pid)
        antes = gasto.cpu()
        time.sleep(segundos)
        print(f"{(gasto.cpu() - antes) / segundos:.1%} of a core, for all of its processes")


if __name__ == "__main__":
    main()
