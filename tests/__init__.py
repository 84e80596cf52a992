import os

# The tests already fill every core, so threads of OpenBLAS would only spin. It reads this as it loads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
